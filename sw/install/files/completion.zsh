#compdef sz32
# Completion of sz32 for zsh. The commands and options are read from --help as they are needed.

local program=${~words[1]}
local -a found

if ((CURRENT == 2)); then
    found=(${(f)"$($program --help | sed -nE '/^Commands:/,/^$/s/^  ([a-z]+) +/\1:/p')"})
    _describe command found
else
    found=(${(f)"$($program $words[2] --help 2>/dev/null | sed -nE '
        s/^  (-., |    )(--[a-z0-9-]+(=[^ ]+)?).*/*\2/; T
        s/=CORE$/=:core:(mini classic swift model)/
        s/=DIR$/=:folder:_files -\/ /
        s/=[^:].*/=:value:_files/
        p')"})
    shift words
    ((CURRENT--))
    _arguments -S $found '*:file:_files'
fi
