! The calls of calls.h, through the FORTRAN binding.
module bench
  implicit none
  include 'phigs.inc'
  integer, parameter :: workstation = 1, model = 2, first_part = 1000, parts_per_group = 1000
  integer, parameter :: look_shadings = 1, look_pbr = 2, look_edges = 3, look_translucent = 4
contains
  subroutine translate(x)
    real, intent(in) :: x
    real :: matrix(4, 4)
    integer :: error

    call ptr3(x, 0.0, 0.0, error, matrix)
    call pslmt3(matrix, pcrepl)
  end subroutine

  subroutine execute(parent, child)
    integer, intent(in) :: parent, child

    call popst(parent)
    call pexst(child)
    call pclst
  end subroutine

  subroutine open_at(structure, position, mode)
    integer, intent(in) :: structure, position, mode

    call psedm(mode)
    call popst(structure)
    call psep(position)
  end subroutine
end module

subroutine bench_add_fill_areas(count, corners)
  use bench
  integer, intent(in) :: count
  real, intent(in) :: corners(3, 3, count)
  real :: x(3), y(3), z(3)
  integer :: i

  call popst(model)
  do i = 1, count
    x = corners(1, :, i)
    y = corners(2, :, i)
    z = corners(3, :, i)
    call pfa3(3, x, y, z)
  end do
  call pclst
end subroutine

subroutine bench_add_parts(count)
  use bench
  integer, intent(in) :: count
  integer :: i, group

  do i = 0, count - 1
    group = model + 1 + i / parts_per_group
    if (mod(i, parts_per_group) == 0) call execute(model, group)
    call execute(group, first_part + i)
    call popst(first_part + i)
    call translate(real(i) / real(count))
    call psici(1 + mod(i, 7))
    call pfa3(3, [0.0, 0.01, 0.0], [0.0, 0.0, 0.01], [0.0, 0.0, 0.0])
    call pclst
  end do
end subroutine

subroutine bench_move_part(part, x)
  use bench
  integer, intent(in) :: part
  real, intent(in) :: x

  call open_at(part, 1, preplc)
  call translate(x)
  call pclst
end subroutine

subroutine bench_color_part(part, color)
  use bench
  integer, intent(in) :: part, color

  call open_at(part, 2, preplc)
  call psici(color)
  call pclst
end subroutine

subroutine bench_insert_and_delete(position, count)
  use bench
  integer, intent(in) :: position, count
  integer :: i

  call open_at(model, position, pinsrt)
  do i = 1, count
    call psici(2)
  end do
  do i = 1, count
    call pdel
  end do
  call pclst
end subroutine

subroutine bench_add_tiles(count, look)
  use bench
  integer, intent(in) :: count, look
  integer :: i, side
  real :: x, y, size

  side = ceiling(sqrt(real(count)))
  size = 1.0 / real(side)
  do i = 0, count - 1
    x = real(mod(i, side)) * size - 0.5
    y = real(i / side) * size - 0.5
    call execute(model, first_part + i)
    call popst(first_part + i)
    call psap(0.2, 0.5 + 0.5 * real(i) / real(count), 0.0, pindir, 1, [0.0, 0.0, 0.0], 1.0, &
              merge(0.5, 0.0, look == look_translucent))
    if (look == look_shadings) call psism(1 + mod(i, 4))
    if (look == look_pbr) call psism(7)
    if (look == look_edges) call psedfg(pon)
    call pfas(1, [4], [x, x + size, x + size, x], [y, y, y + size, y + size])
    call pclst
  end do
end subroutine

subroutine bench_add_words(count)
  use bench
  integer, intent(in) :: count
  integer :: i

  call popst(model)
  call pschh(0.005)
  do i = 0, count - 1
    call ptx(real(mod(i, 19)) / 20 - 0.5, real(i) / real(count) - 0.5, 'Vitrine 42')
  end do
  call pclst
end subroutine

subroutine bench_add_splines(across, up, is_surface, knots, xyz)
  use bench
  integer, intent(in) :: across, up, is_surface
  real, intent(in) :: knots(across + 4), xyz(across, up, 3)
  integer :: row

  call popst(model)
  if (is_surface /= 0) then
    call pbss3(4, 4, across + 4, across + 4, knots, knots, pnrat, across, up, xyz(:, :, 1), &
               xyz(:, :, 2), xyz(:, :, 3), xyz, 0, [' '])
  else
    do row = 1, up
      call pbsc3(4, across + 4, knots, [knots(4), knots(across + 1)], pnrat, across, &
                 xyz(:, row, 1), xyz(:, row, 2), xyz(:, row, 3), xyz)
    end do
  end if
  call pclst
end subroutine

subroutine bench_load(path, length, error) bind(c, name='bench_load_')
  use bench
  use iso_c_binding
  integer(c_int), intent(in) :: length
  character(kind=c_char), intent(in) :: path(length)
  integer(c_int), intent(out) :: error
  integer :: count
  real :: low(3), high(3)

  call vitrine_load_model(transfer(path, repeat(' ', length)), model, 0, error, count, low, high)
end subroutine

subroutine bench_use_archive(path, length, writes) bind(c, name='bench_use_archive_')
  use bench
  use iso_c_binding
  integer(c_int), intent(in) :: length, writes
  character(kind=c_char), intent(in) :: path(length)

  open (10, file=transfer(path, repeat(' ', length)))
  call poparf(1, 10)
  if (writes /= 0) then
    call parast(1)
  else
    call prast(1)
  end if
  call pclarf(1)
  close (10)
end subroutine

subroutine bench_find_executions(found)
  use bench
  integer, intent(inout) :: found
  integer :: from, at, error, status

  from = 1
  do
    call pels(model, from, pfwd, 1, [peexst], 0, [0], error, status, at)
    if (error /= 0 .or. status /= psucc .or. at < from) return
    from = at + 1
    found = found + 1
  end do
end subroutine

subroutine bench_find_near(found)
  use bench
  integer, intent(inout) :: found
  integer :: steps(2, 2), next(2, 2), length, next_length, error

  steps(:, 1) = [model, 0]
  length = 1
  do
    call piss3(0.0, 0.0, 0.0, 1.0, length, steps, pnclip, 1, 0, [0], [0], [0], [0], &
               0, [0], [0], [0], [0], 2, error, next_length, next)
    if (error /= 0 .or. next_length == 0) return
    steps = next
    length = next_length
    found = found + 1
  end do
end subroutine

subroutine bench_update
  use bench

  call puwk(workstation, pperfo)
end subroutine

subroutine bench_pick(x, y, depth)
  use bench
  integer, intent(in) :: x, y
  integer, intent(out) :: depth
  integer :: error, path(3, 4)
  real :: point(3)

  call vitrine_pick(workstation, x, y, 4, error, depth, path, point)
end subroutine
