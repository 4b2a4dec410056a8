"""Bash itself says what each script sends."""

import random

import pytest

from tests.sources.shell.helpers import CALL, read, reserves_in, reserves_sent_by_bash

# In each, SEND stands for the command up to its --Reserve.
SCRIPTS = [
    "SEND 'a'\\\n'b'",
    "SEND a\\ b\\\\c\\'",
    r'''SEND "a\"b\\c\d\$e\`f$ g"''',
    r"SEND $'a\n\t\'\\\x41\101\u4e2d\xe4\xb8\xad\q\cA'",
    'SEND $"a b"',
    "SEND a#b # comment",
    "SEND >/dev/null 2>&1 x </dev/null",
    f"{CALL} \\\n  --Reserve=\\\n'a=b'",
    "A=1; B=$A; A=2; SEND $A$B",
    'A=1 B=$A C=$(echo "$B"); SEND "$A$B$C"',
    'A=1; A=2 SEND "$A"',
    'export A=1; readonly B=2; declare -x C=3; typeset D="4 5"; SEND "$A$B$C$D"',
    'A=1; export A=2 B=$A; SEND "$A$B"',
    'A=a; A+=b; A+="$A"; SEND "${A}"',
    'A=; SEND "${A:-x}${A-y}${B:-z w}${A:+p}${A+q}"',
    ': "${A:=x}"; SEND "$A"',
    """SEND "${A:-'x'}${B:-"y z"}${C:-{\\}}\"""",
    'A=1; unset A; SEND "x$A"',
    'A=1; (A=2); A=3 | true; B=$(A=4); SEND "$A"',
    'A=1; { A=2; }; SEND "$A"',
    'A=1; if false; then A=2; else SEND "$A"; fi',
    'true && A=1 && SEND "$A"',
    f"A=(--Reserve 'a b' # comment\n --X y); {CALL} \"${{A[@]}}\"",
    f"A=(); A+=(--Reserve); A+=('a b'); {CALL} ${{A[@]+\"${{A[@]}}\"}}",
    'A=(a b c); SEND "${A[1]}-${A[*]}-$A"',
    f"A='--X y --Reserve z'; {CALL} $A",
    f"IFS=$'\\n\\t'; A='a b'; {CALL} --Reserve $A",
    "E=; SEND $E x",
    "CMD='aliyun dts'; $CMD ConfigureDtsJob --Reserve x",
    'CMD=(aliyun dts ConfigureDtsJob); "${CMD[@]}" --Reserve x',
    'ACTION=ConfigureDtsJob; aliyun dts "$ACTION" --Reserve x',
    'A=1\nR=$(cat <<EOF\n{"a": "$A\\$\\"\\\\"}\\\nb\nEOFX\n\nEOF\n)\nSEND "$R"',
    "R=$(cat <<'EOF'\n$A `b` \\\\ ) '\nEOF\n)\nSEND \"$R\"",
    'SEND "$(cat <<-EOF\n\ta\n\t\t b\n\tEOF\n)"',
    'SEND "$(cat <<EOF\na\nEOF)"',
    "cat <<A <<B >/dev/null\n'\nA\n\"\nB\nSEND x",
    'read -r -d \'\' R <<EOF || true\n  a\\"\n b \nEOF\nSEND "$R"',
    "IFS= read -rd '' R <<'EOF'\n a\nEOF\nSEND \"$R\"",
    'SEND "$(echo a   "b  c")$(echo -n d)`echo e`"',
    """SEND "$(printf '{"a":"%s","b":%d}%%\\n' 'x y' 12)\"""",
    "printf -v R '%s-%s' a b; SEND \"$R\"",
    "SEND \"$(echo 'a b\nc' | tr -d '\\n')\"",
    "SEND \"$(cat <<< 'a b')\"",
    f"{CALL} --Reserve-FILE <(printf %s 'a b')",
    f"{CALL} --Reserve-FILE /dev/stdin <<EOF\na\nEOF",
    f"cat >r.json <<EOF\na\nEOF\n{CALL} --Reserve-FILE ./r.json",
    'T=$(mktemp -p .); U=$(mktemp -p .); echo a >"$T"; echo b >"$U"; SEND "$(<"$T")"',
    'f() { local A=$1; shift; SEND "$A$1${2:-c}"; }; f a b; f d e f',
    'A=1; f() { local A=2; B=3; }; f; SEND "$A$B"',
    'f() { SEND "$A"; }; A=1; f; A=2 f',
    'json() { cat <<EOF\n{"a":"$1"}\nEOF\n}\nSEND "$(json b)"',
    'a() { aliyun dts "$@"; }; function b { a "$1" "${@:2}"; }; b ConfigureDtsJob --Reserve x',
    'retry() { shift; until "$@"; do :; done; }; retry 3 SEND x',
    'aliyun() { command aliyun --profile p "$@"; }; SEND x',
    'set -- a b; SEND "$2$1"',
    "case a in (b|c) ;; a) SEND x ;; esac",
    "X=$(case a in a) SEND x;; esac)",
    "for ((i = 0; i < 1; i++)); do SEND x; done",
    "[[ a =~ ^(a|#b)$ && 1 < 2 ]] && ((1 << 2)) && SEND x",
    "X=$((echo a) ); ((true) && SEND x)",
    "! time -p env A=1 nice -n 1 timeout 9 SEND x | cat",
    "exec SEND x",
    "SEND x\nexit\n(((' data",
]


@pytest.mark.parametrize("script", SCRIPTS)
def test_the_value_is_what_bash_sends(script, tmp_path):
    script = script.replace("SEND", f"{CALL} --Reserve")
    sent = reserves_sent_by_bash(script, tmp_path)
    assert sent
    assert reserves_in(script) == sent
    assert reserves_in(script.replace("\n", "\r\n")) == sent
    found = read(script)
    assert [*found.findings, *found.blocks[0].findings] == []


CHARACTERS = "ab1 \t\n'\"\\$`!#&;|<>(){}[]*?~=,:%-订😀"


def with_backslashes(text, special):
    return "".join(f"\\{each}" if each in special else each for each in text)


def quoted_somehow(text, chance, lines):
    """Return a part of a word that gives `text`. What it needs beforehand goes into `lines`."""
    name = f"V{len(lines)}"
    style = chance.randrange(9)
    if style == 0 and "\n" not in text:
        return "".join(each if each.isalnum() else f"\\{each}" for each in text)
    if style == 1:
        return '"' + with_backslashes(text, '"\\$`') + '"'
    if style == 2:
        return "$'" + with_backslashes(text, "'\\").replace("\n", "\\n") + "'"
    if style == 3:
        return "$'" + "".join(f"\\x{byte:02x}" for byte in text.encode()) + "'"
    if style == 4:
        lines.append("")
        lines.append(f"{name}={quoted_somehow(text, chance, lines)}")
        return f'"${{{name}}}"'
    if style == 5 and not text.endswith("\n"):
        return f'"$(printf %s {quoted_somehow(text, chance, lines)})"'
    if style == 6 and not text.endswith("\n"):
        body = with_backslashes(text, "\\$`")
        lines.append(f"{name}=$(cat <<EOF\n{body}\nEOF\n)")
        return f'"${name}"'
    if style == 7 and "(" not in text:  # bash 5.2 takes `>(` there for a substitution
        return '"${UNSET:-' + with_backslashes(text, '"\\$`}').replace("'", '"\'"') + '}"'
    return "'" + text.replace("'", "'\\''") + "'"


@pytest.mark.parametrize("seed", range(6))
def test_any_mix_of_quotes_gives_what_bash_sends(seed, tmp_path):
    chance = random.Random(seed)
    lines = []
    meant = []
    for _ in range(60):
        texts = ["".join(chance.choices(CHARACTERS, k=chance.randint(1, 6))) for _ in range(4)]
        parts = [quoted_somehow(text, chance, lines) for text in texts]
        word = chance.choice(["", "\\\n"]).join(parts)
        lines.append(f"{CALL} \\\n  --Reserve{chance.choice(' =')}'x '{word}")
        meant.append("x " + "".join(texts))
    script = "\n".join(lines)
    assert reserves_sent_by_bash(script, tmp_path) == meant
    assert reserves_in(script) == meant
