"""Shell scripts that are made to cost much."""

from collections.abc import Callable

from wizard.core.limits import MAX_FILE_BYTES

CALL = "aliyun dts ConfigureDtsJob --Reserve "
USE = f'\n{CALL}"$A"\n'
ROOM = MAX_FILE_BYTES - 1000


def filled(unit: str, before: str = CALL, after: str = "", size: int = ROOM) -> Callable[[], str]:
    return lambda: "#!/bin/bash\n" + before + unit * (size // len(unit.encode())) + after


def repeated(unit: str, times: int, before: str = "", after: str = USE) -> Callable[[], str]:
    """In `unit`, THIS and NEXT stand for the number of this round and of the next."""

    def make() -> str:
        rounds = (unit.replace("THIS", str(n)).replace("NEXT", str(n + 1)) for n in range(times))
        return "#!/bin/bash\n" + before + "".join(rounds) + after

    return make


MEGABYTE = "B='" + "x" * 1_000_000 + "'\n"
FILES: dict[str, Callable[[], str]] = {
    **{
        f"all {unit!r}": filled(unit)
        for unit in (
            *("a", "a ", " ", "\n", "\\\n", "\\a", "'", '"', "`", "$"),
            *("$a", "$(", "${a:-", "$((", "(", "{", "a|", "a;", "<<a "),
            *("--a ", "#", "@(", "😀", "{a,", "$[", "-"),
        )
    },
    **{
        f"commands of {unit!r}": filled(unit, before=f"{CALL}x\n")
        for unit in ("(", "((", "{ ", "if ", "! ", "a=b ", "a[", "f() ", "[[ ", "a=(", "time ")
    },
    "open quote": filled("a", before=f'{CALL}"'),
    "escapes in double quotes": filled('\\"', f'{CALL}"', '"'),
    "escapes just within the limit": filled('\\"', f'{CALL}"{{', '"', size=1_000_000),
    "bytes in dollar quotes": filled("\\x41", f"{CALL}$'", "'", size=2_000_000),
    "lines with CRLF": filled("#" * 20 + "\r\n", "", f"{CALL}'{{'"),
    "empty lines before an option": filled("\n", f"{CALL}x", "--A", size=190_000),
    "variables in a heredoc": filled("$a ", f'{CALL}"$(cat <<E\n', '\nE\n)"'),
    "near delimiters": filled("E" * 30 + "\n", "cat <<E\n", f"E{USE}"),
    "margins": filled("\t" * 10 + "a" * 12 + "\n", "A=$(cat <<-E\n", f"E\n){USE}"),
    "variables in single quotes": filled("$A", f"A=1; {CALL}'{{", "'"),
    "spaces to split": filled("a ", "A='", f"'\n{CALL}$A"),
    "spaces to delete": filled("a ", "A=$(echo '", f"' | tr -d ' '){USE}", size=900_000),
    "format": filled("%%", "A=$(printf '", f"'){USE}"),
    "doubling text": repeated("A=$A$A\n", 100, "A=x\n"),
    "doubling a large text": repeated("A=$A$A\n", 100, f"{MEGABYTE}A=$B\n"),
    "loops in a row": repeated("while a; do (A=THIS); (A=NEXT); done\n", 2000),
    "doubling nothing": repeated("A=$A$A\n", 5000, "A=\n"),
    "doubling an array": repeated('A=("${A[@]}" "${A[@]}")\n', 100, "A=(x)\n"),
    "chain of variables": repeated("A=$A,THIS\n", 9000, "A=x\n"),
    "chain of a large text": repeated('A=$(echo "$A")😀\n', 3000, f"{MEGABYTE}A=$B\n"),
    "a large text often": repeated(f'{CALL}"$B"THIS\n', 100, MEGABYTE),
    "a large text in each option": repeated(' --aTHIS="$B"', 5000, f"{MEGABYTE}{CALL}x", ""),
    "a large name often": repeated('"$B" x\n', 9000, MEGABYTE),
    "a large path often": repeated('x >"$B"\n', 9000, MEGABYTE),
    "many commands": repeated(f"{CALL}THIS\n", 50_000),
    "equal commands": repeated("f\n", 9000, f'{MEGABYTE}f() {{ {CALL}"$B"; }}\n', ""),
    "unknown actions": repeated('aliyun dts "$x"\n', 9000, f"#{'x' * 3_000_000}\n"),
    "doubling calls": repeated(
        "fNEXT() { fTHIS; fTHIS; }\n", 25, "f0() { aliyun; }\n", f"f25{USE}"
    ),
    "chain of calls": repeated("fNEXT() { fTHIS; }\n", 3000, "", f"f3000{USE}"),
    "a long function often": repeated("f\n", 9000, f"f() {{ aliyun {'a' * 3_000_000}; }}\n"),
    "many functions": repeated("fTHIS() { :; }\n", 9000),
    "long pipe": repeated("|cat", 9000, "A=$(echo", f"){USE}"),
    "branches": repeated("if a; then A+=(THIS); fi\n", 3000, "A=(x)\n"),
    "subshells": repeated("(A=THIS)\n", 9000),
    "assignments in one command": repeated("A=$(x) ", 9000),
    "many small commands": repeated("a\n", 20_000),
    "many variables alone": repeated("reserve={THIS\n", 15_000, after=""),
    "many lines of options": repeated("--reserve THIS;", 10_000, after=""),
    "deep words in deep calls": repeated(
        "fNEXT() { fTHIS; }\n",
        14,
        "f0() { " + '"$(echo ' * 28 + "$A" + ')"' * 28 + "; }\n" + "A=${x:-${x:-$A}}\n" * 50,
        f"f14{USE}",
    ),
}
