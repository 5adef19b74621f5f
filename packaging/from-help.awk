# Reads the --help texts and then a template, in which the lines @COMMANDS@ and @OPTIONS@ stand
# for what `format` (man, bash, zsh or fish) says of the commands and of their options.

function read_option(line,    gap, words, count) {
    option_count++
    owner[option_count] = command
    sub(/^ +/, "", line)
    if ((gap = index(line, "  "))) {
        help[option_count] = substr(line, gap)
        sub(/^ +/, "", help[option_count])
        line = substr(line, 1, gap - 1)
    }
    if (line ~ /^-[^-]/) {
        letter[option_count] = substr(line, 2, 1)
        line = substr(line, 5)
    }
    count = split(line, words, " ")
    name[option_count] = substr(words[1], 3)
    value[option_count] = count > 1 ? words[2] : ""
}

FNR == NR && /^Usage: / {
    command = $3 == "COMMAND" ? "" : $3
    usage[command] = substr($0, length("Usage: unrecurse " command) + 2)
    in_options = 0
    next
}
FNR == NR && command == "" {
    if ($0 ~ /^  [a-z]/) {
        commands[++command_count] = $1
        summary[$1] = substr($0, match($0, /[A-Z]/))
    }
    next
}
FNR == NR && /^Options:/ { in_options = 1; next }
FNR == NR && !in_options { description[command] = description[command] $0 "\n"; next }
FNR == NR && /^(  -[^-]|      --)/ { read_option($0); next }
FNR == NR {
    sub(/^ +/, "")
    help[option_count] = help[option_count] (help[option_count] == "" ? "" : " ") $0
    next
}

function replace(text, old, new,    at, result) {
    while ((at = index(text, old))) {
        result = result substr(text, 1, at - 1) new
        text = substr(text, at + length(old))
    }
    return result text
}

function quoted(text) { return "'" replace(text, "'", "'\\''") "'" }
function choices(i) { return index(value[i], "|") ? replace(value[i], "|", " ") : "" }
function takes_file(i) { return value[i] ~ /^(FILE|PATH|PAGE)/ }
function takes_folder(i) { return value[i] ~ /DIR$/ && !takes_file(i) }

function roff(text) {
    text = replace(replace(replace(text, "\\", "\\e"), "-", "\\-"), "'", "\\(aq")
    return replace(replace("\n" text, "\n.", "\n\\&."), "\n\n", "\n.PP\n")
}

function man_text(text) { return substr(roff(text), 2) }

function print_command(this) {
    if (format == "man")
        printf ".B unrecurse %s\n%s\n.br\n", this, man_text(usage[this])
    else if (format == "bash")
        printf "        %s\n", this
    else if (format == "zsh")
        printf "        %s\n", quoted(this ":" summary[this])
    else
        printf "complete -c unrecurse -n __fish_use_subcommand -f -a %s -d %s\n", this,
            quoted(summary[this])
}

function print_man_option(i) {
    printf ".TP\n%s\\fB%s\\fR%s\n%s.\n", letter[i] == "" ? "" : "\\fB\\-" letter[i] "\\fR, ",
        man_text("--" name[i]), value[i] == "" ? "" : " \\fI" man_text(value[i]) "\\fR",
        man_text(help[i])
}

function print_bash_option(i,    action) {
    action = takes_file(i) ? "file" : takes_folder(i) ? "folder" : choices(i)
    action = action == "" && value[i] != "" ? "text" : action
    printf "        ['%s --%s']='%s'\n", owner[i], name[i], action
    if (letter[i] != "")
        printf "        ['%s -%s']='%s'\n", owner[i], letter[i], action
}

function print_zsh_option(i,    action, rest) {
    action = takes_file(i) ? "_files" : takes_folder(i) ? "_files -/" : ""
    action = choices(i) == "" ? action : "(" choices(i) ")"
    rest = "[" replace(replace(replace(help[i], "[", "\\["), "]", "\\]"), ":", "\\:") "]"
    rest = rest (value[i] == "" ? "" : ":" replace(value[i], ":", "\\:") ":" action)
    printf "        %s\n", quoted(owner[i] " *--" name[i] (value[i] == "" ? "" : "=") rest)
    if (letter[i] != "")
        printf "        %s\n", quoted(owner[i] " -" letter[i] (value[i] == "" ? "" : "+") rest)
}

function print_fish_option(i,    action) {
    action = takes_file(i) ? " -r" : value[i] == "" ? "" : " -x"
    action = action (takes_folder(i) ? " -a '(__fish_complete_directories)'" : "")
    action = action (choices(i) == "" ? "" : " -a " quoted(choices(i)))
    printf "complete -c unrecurse -n '__fish_seen_subcommand_from %s'%s -l %s%s -d %s\n", owner[i],
        letter[i] == "" ? "" : " -s " letter[i], name[i], action, quoted(help[i])
}

function print_options(this,    i, text) {
    if (format == "man") {
        text = description[this]
        gsub(/^\n+|\n+$/, "", text)
        printf ".SS unrecurse %s\n%s\n", this, man_text(text)
    }
    for (i = 1; i <= option_count; i++) {
        if (owner[i] != this)
            continue
        if (format == "man")
            print_man_option(i)
        else if (format == "bash")
            print_bash_option(i)
        else if (format == "zsh")
            print_zsh_option(i)
        else
            print_fish_option(i)
    }
}

/^@COMMANDS@$/ { for (c = 1; c <= command_count; c++) print_command(commands[c]); next }
/^@OPTIONS@$/ { for (c = 1; c <= command_count; c++) print_options(commands[c]); next }
{ print replace($0, "@VERSION@", version) }
