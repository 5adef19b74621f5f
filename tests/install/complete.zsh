# complete.zsh FOLDER LINE: prints what an interactive zsh offers for LINE, with FOLDER in its
# fpath. Completion runs only on a terminal, so that shell gets a pseudo-terminal.
zmodload zsh/zpty
export FOLDER=$1 FOUND=$(mktemp)
export SETUP='
    fpath=($FOLDER $fpath)
    autoload -U compinit && compinit -u -D
    compadd() {
        local -a matches
        if ((${@[(I)-(O|A|D)]})); then builtin compadd "$@"; return; fi
        builtin compadd -O matches "$@"
        print -rl -- $matches >>$FOUND
        builtin compadd "$@"
    }
    comppostfuncs=(finish)
    finish() { exit }'
zpty shell zsh -f -i
zpty -w shell 'eval $SETUP; print RE""ADY'
zpty -r shell output '*READY*'
zpty -w -n shell "$2"$'\t'
zpty -r shell >/dev/null
cat $FOUND
rm $FOUND
