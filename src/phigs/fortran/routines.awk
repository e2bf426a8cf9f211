# Usage: awk -f routines.awk include/phigs/*.h routines.txt
# Writes a FORTRAN routine for each row of routines.txt, from its C function's prototype.

function declare(text) {
	parameters = parameters (parameters ? ", " : "") text
}

function pass(text) {
	arguments = arguments (arguments ? ", " : "") text
}

# Declares a count and an array, and gives the initializer of the Pint_list that they make.
function list(name) {
	declare("const Pint *" name "_count, Pint *" name)
	return "{ *" name "_count, " name " }"
}

# The struct is copied from its members before the call if it is const, or else to them after it.
function split_struct(type, name, count,    is_input, members, i) {
	is_input = sub(/^const /, "", type)
	sub(/ \*$/, "", type)
	for (i = 1; i <= count; i++) {
		declare((is_input ? "const " : "") "void *member_" i)
		members = members ", member_" i
	}
	before = "\t" type " " name " = { 0 };\n"
	before = before "\t_Static_assert(sizeof(" name ") == " count " * sizeof(Pint), \"" $1 "\");\n"
	if (is_input)
		before = before "\tGATHER(&" name members ");\n"
	else
		after = "\tSPREAD(&" name members ");\n"
	pass("&" name)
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
	} else if (parameter == "Pint room, Pint start") {
		declare("const Pint *n")
		pass("FORTRAN_MEMBER(*n)")
	} else if (type ~ /^Pint_list \*.*, Pint \*$/) {
		declare("Pint *total, Pint *member")
		pass("&(Pint_list){ 0, member }, total")
	} else if (type == "const Pint_list *") {
		pass("&(Pint_list)" list(name))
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
