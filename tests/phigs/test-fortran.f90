! The FORTRAN binding, as a program linked to the shared library sees it.

program test_fortran
   use checks
   implicit none
   include 'phigs.inc'

   ! The current element, as fetch() leaves it.
   integer :: error, element_type, int_count, real_count, string_count, ints(8), lengths(2)
   real :: reals(16)
   character(80) :: strings(2)

   call test_errors()
   call popph(0, -1)
   call popst(1)
   call test_matrices()
   call test_back_faces()
   call test_data_records()
   call test_lists()
   call pclst()
   call pclph()
   call check(last_error == 0, 'nothing else was an error')
   if (failures > 0) error stop 1
   print '(a)', 'The FORTRAN checks passed.'

contains
   subroutine check_error(number, function, promise)
      integer, intent(in) :: number, function
      character(*), intent(in) :: promise
      call check(last_function == function, promise)
      call check_refused(number, promise)
   end subroutine

   subroutine fetch()
      call pqcets(error, element_type, int_count, real_count, string_count)
      call pqceco(8, 16, 2, error, int_count, ints, real_count, reals, string_count, lengths, &
                  strings)
      call check(error == 0, 'the current element can be read')
   end subroutine

   logical function holds(expected_type, expected_ints, expected_reals)
      integer, intent(in) :: expected_type, expected_ints(:)
      real, intent(in) :: expected_reals(:)
      call fetch()
      holds = element_type == expected_type .and. int_count == size(expected_ints) .and. &
              real_count == size(expected_reals)
      if (holds) holds = all(ints(:int_count) == expected_ints) .and. &
                         all(abs(reals(:real_count) - expected_reals) < 1e-6)
   end function

   subroutine test_errors()
      character(80) :: lines(3), path
      integer :: state

      write (path, '(a,i0)') '/tmp/vitrine-fortran-', getpid()
      open (21, file=path)
      call popph(21, -1)
      call psbism(2)
      call check(last_error == 5 .and. last_unit == 21, 'the program''s own PERHND is called')
      call popst(1)
      call pstxp(4)
      call check_error(2000, ESTXP, 'an enumeration out of range has FORTRAN''s number')
      call pads(-1, ints)
      call check_error(2004, EADS, 'so has a negative count')
      write (21, '(a)') 'before'
      call perlog(5, ESLN, 21)
      write (21, '(a)') 'after'
      rewind (21)
      read (21, '(a)') lines
      call check(lines(2) == 'PHIGS error 5 in pset_linetype: no structure is open' .and. &
                 lines(1) == 'before' .and. lines(3) == 'after', &
                 'PERLOG writes between the program''s own lines')
      call peclph()
      call pqsys(state)
      call check(state == PPHCL, 'PECLPH closes with a structure open')
      close (21, status='delete')
   end subroutine

   subroutine test_matrices()
      real :: shift(4, 4), turn(4, 4), both(4, 4), x, y, z

      call ptr3(1., 2., 3., error, shift)
      call check(all(abs(shift(:, 4) - [1, 2, 3, 1]) < 1e-6), 'a shift is in the last column')
      call proz(acos(0.), error, turn)
      call pcom3(turn, shift, error, both)
      call check(all(abs(both - matmul(turn, shift)) < 1e-6), 'PCOM3 is the matrix product')
      call ptp3(1., 0., 0., both, error, x, y, z)
      call check(all(abs([x, y, z] - [-2, 2, 3]) < 1e-6), 'PTP3 applies it')
      call pslmt3(both, PCPOST)
      call check(holds(PELMT3, [1], reshape(both, [16])), 'PSLMT3 is read back by columns')
   end subroutine

   subroutine test_back_faces()
      real, parameter :: red(3) = [1, 0, 0], none(0) = 0

      call psbism(PCIS)
      call check(holds(PEBISM, [2], none), 'PSBISM')
      call psbire(PADSRM)
      call check(holds(PEBRFM, [4], none), 'PSBIRE')
      call psiasf(PBISM, PBUNDL)
      call check(holds(PEIASF, [PBISM, 0], none), 'PSIASF')
      call psbic(PRGB, 3, 0, red)
      call check(holds(PEBIC, [1, 3], red), 'PSBIC, direct')
      call psbic(PINDIR, 0, 7, red)
      call check(holds(PEBIC, [0, 0, 7], none), 'PSBIC, indexed')
      call psbap(.1, .2, .3, PRGB, 0, red, 20., .5)
      call check(holds(PEBRFP, [1, 3], [.1, .2, .3, 20., .5, red]), 'PSBAP')
   end subroutine

   subroutine test_data_records()
      character(80) :: record(2)
      character(70) :: words(2) = ['one', 'two']
      integer :: lines

      call pprec(3, [PINDIR, 0, 5], 4, [.1, .2, .3, 9.], 0, [0], words, 2, error, lines, record)
      call psbrfp(PSRPT, lines, record)
      call check(holds(PEBRFP, [0, 0, 5], [.1, .2, .3, 9.]), 'PSBRFP takes a data record')
      call pprec(2, [PRGB, 3], 8, [.1, .2, .3, 9., .5, 1., 0., .25], 0, [0], words, 2, error, &
                 lines, record)
      call psrfp(PSRPT, lines, record)
      call check(holds(PERFP, [1, 3], [.1, .2, .3, 9., .5, 1., 0., .25]), 'and a transparency')
      call pprec(2, [4, 6], 0, [0.], 0, [0], words, 2, error, lines, record)
      call pssac(PCBKSA, lines, record)
      call check(holds(PESAC, [2], [4., 6.]), 'PSSAC takes counts')

      call pprec(1, [7], 1, [.5], 2, [70, 2], words, 1, error, lines, record)
      call check(error == 2001 .and. lines == 2, 'PPREC says how much room it needs')
      call pprec(1, [7], 1, [.5], 2, [70, 2], words, 2, error, lines, record)
      call pap(lines, record)
      call fetch()
      call check(string_count == 2 .and. all(strings == record), 'PAP keeps its record')
      call purec(2, record, 8, 16, 2, error, int_count, ints, real_count, reals, string_count, &
                 lengths, strings)
      call check(error == 0 .and. ints(1) == 7 .and. all(lengths == [70, 2]) .and. &
                 all(strings == ['one', 'tw ']), 'PUREC undoes PPREC')
      call purec(1, record, 8, 16, 2, error, int_count, ints, real_count, reals, string_count, &
                 lengths, strings)
      call check(error == 2003, 'a record cut short is refused')
   end subroutine

   subroutine test_lists()
      integer :: planes, total, member

      call pqmclf(2, error, planes, total, member)
      call check(error == 0 .and. total == 2 .and. member == PMCINT, 'members count from 1')
      call pqmclf(3, error, planes, total, member)
      call check(error == 2002, 'there is none past the end')
      call pqmclf(-1, error, planes, total, member)
      call check(error == 2002, 'or before the start')
   end subroutine
end program
