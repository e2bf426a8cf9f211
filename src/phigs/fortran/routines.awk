# Usage: awk -f routines.awk include/phigs/*.h routines.txt
# Writes a FORTRAN routine for each row of routines.txt, from its C function's prototype.

function declare(text) {
	parameters = parameters (parameters ? ", " : "") text
}

function pass(text) {
	arguments = arguments (arguments ? ", " : "") text
}

# Declares a count and an array, and gives the initializer of the list that they make.
function list(name) {
	declare("const Pint *" name "_count, void *" name)
	return "{ *" name "_count, " name " }"
}

# A result is copied in as well as out, so that a call that fails leaves it as it was.
function split_struct(type, name, count,    is_input, members, i) {
	is_input = sub(/^const /, "", type)
	sub(/ \*$/, "", type)
	for (i = 1; i <= count; i++) {
		declare((is_input ? "const " : "") "void *" name "_" i)
		members = members ", " name "_" i
	}
	before = before "\t" type " " name ";\n"
	before = before "\t_Static_assert(sizeof(" name ") == " count " * sizeof(Pint), \"" $1 "\");\n"
	before = before "\tGATHER(&" name members ");\n"
	if (!is_input)
		after = after "\tSPREAD(&" name members ");\n"
	pass("&" name)
}

function transpose(type, name,    order) {
	order = type ~ /3/ ? 4 : 3
	declare((name == "result" ? "" : "const ") "Pfloat *" name "_columns")
	before = before "\t" type name ";\n"
	before = before "\tfortran_transpose(" name "_columns, (Pfloat *)" name ", " order ");\n"
	if (name == "result")
		after = after "\tfortran_transpose((Pfloat *)result, result_columns, " order ");\n"
	pass(name)
}

function convert(parameter, member_count,    type, name) {
	sub(/\[[0-9]+\]$/, "[]", parameter)
	match(parameter, /[a-z_0-9]+(\[\])?$/)
	type = substr(parameter, 1, RSTART - 1)
	name = substr(parameter, RSTART)
	if (sub(/\[\]$/, "", name))
		type = type "*"

	if (member_count) {
		split_struct(type, name, member_count)
	} else if (type ~ /P(point|vec)3? \*$/) {
		split_struct(type, name, type ~ /3/ ? 3 : 2)
	} else if (type ~ /^Pmatrix/) {
		transpose(type, name)
	} else if (parameter == "Pint room, Pint start") {
		declare("const Pint *n")
		pass("FORTRAN_MEMBER(*n)")
	} else if (type ~ /^Pint_list \*.*, Pint \*$/) {
		declare("Pint *total, Pint *member")
		pass("&(Pint_list){ 0, member }, total")
	} else if (type ~ /^const P.*_list3? \*$/) {
		pass("&(" substr(type, 1, length(type) - 2) ")" list(name))
	} else if (type == "const Pfilter *") {
		type = list("included")
		pass("&(Pfilter){ " type ", " list("excluded") " }")
	} else if (type ~ /\*$/) {
		declare(type name)
		pass(name)
	} else {
		declare("const " type "*" name)
		pass("*" name)
	}
}

FILENAME ~ /\.h$/ {
	if (/^void p/ || prototype)
		prototype = prototype $0
	if (prototype ~ /;/) {
		split(prototype, parts, /[()]/)
		prototypes[substr(parts[1], 6)] = parts[2]
		prototype = ""
	}
	next
}

/^[a-z]/ {
	if (!($2 in prototypes)) {
		print FILENAME ":" FNR ": no header declares " $2 >"/dev/stderr"
		exit 1
	}
	count = split(prototypes[$2], parts, /,[ \t]*/)
	parameters = arguments = before = after = ""
	for (i = 1; i <= count && parts[i] != "void"; i++) {
		parameter = parts[i]
		if (parameter == "Pint room" || parameter ~ /^Pint_list \*/)
			parameter = parameter ", " parts[++i]
		convert(parameter, i == count ? $3 : 0)
	}
	printf "FORTRAN(%s, %s)\n{\n", $1, parameters ? parameters : "void"
	printf "%s\t%s(%s);\n%s}\n", before, $2, arguments, after
}
