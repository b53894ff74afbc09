#!/bin/sh
# Put AUM in this user's application menu, and `aum` in ~/.local/bin. The folder stays where it is.
# With --remove, take both away again. Neither touches the vault.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/aum.desktop
icon=$data/icons/hicolor/scalable/apps/aum.svg
link=$HOME/.local/bin/aum

case ${1:-} in
"")
    mkdir -p "${entry%/*}" "${icon%/*}" "${link%/*}"
    cp "$here/aum.svg" "$icon"
    # The desktop's PATH may lack ~/.local/bin, so the entry holds the full path, escaped as its
    # format asks: once as an argument, and once as a string.
    program=$(printf '%s' "$here/aum" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
    while IFS= read -r line; do
        case $line in
        Exec=aum*) printf 'Exec="%s"%s\n' "$program" "${line#Exec=aum}" ;;
        *) printf '%s\n' "$line" ;;
        esac
    done <"$here/aum.desktop" >"$entry"
    # A link that leads nowhere is left from a folder that has moved.
    if [ -e "$link" ] && ! [ "$link" -ef "$here/aum" ]; then
        echo "$link is another program, and was left as it is." >&2
    else
        ln -sf "$here/aum" "$link"
    fi
    echo "AUM is in the application menu. Run this again if you move the folder."
    ;;
--remove)
    rm -f "$entry" "$icon"
    if [ "$link" -ef "$here/aum" ]; then rm "$link"; fi
    echo "AUM is out of the application menu. You can delete this folder."
    ;;
*)
    echo "Usage: $0 [--remove]" >&2
    exit 2
    ;;
esac
