"""What a template's parameters and functions come to."""

import pytest

from tests.sources.ros.templates import only_block, placed, plain_of, template, value_of
from wizard.core.readers.opened import OpenError
from wizard.core.stand_ins import stand_in
from wizard.sources.plain import PlainWriter

DECLARED = """
    Parameters:
      Name: {Type: String, Default: shop}
      Port: {Type: String, Default: 3306}
      Retry: {Type: Number, Default: '600'}
      Switch: {Type: Boolean, Default: 'True'}
      Names: {Type: CommaDelimitedList, Default: 'a,b,c'}
      AsMap: {Type: Json, Default: {a: {b: 1}}}
      AsText: {Type: Json, Default: '{"a": {"c": 2}}'}
      Open: {Type: String}
      Empty: {Type: String, Default: ''}
      Nothing: {Type: String, Default: null}
      EmptyMap: {Type: Json, Default: '{}'}
      Hidden: {Type: String, NoEcho: true, Default: hunter2}
      Picked: {Type: String, Default: hunter2, AssociationProperty: 'ALIYUN::RDS::AccountPassword'}
      Stored: {Type: 'ALIYUN::OOS::Parameter::Value', Default: its-name}
    Mappings:
      Sizes: {shop: {rows: 100}}
    Locals:
      Copy2: {Value: !Sub '${Name}_copy'}
      Loop: {Value: !Ref Loop}
      Vpcs: {Type: 'DATASOURCE::VPC::Vpcs', Properties: {}}
    Conditions:
      IsShop: !Equals [!Ref Name, shop]
      IsOther: !Not [IsShop]
      IsOpen: !Equals [!Ref Open, x]
      Either: !Or [IsOpen, {Condition: IsShop}]
      Both: !And [IsOpen, !Condition IsOther]
      Undecided: !And [IsOpen, IsShop]
      Circle: !Not Circle
"""


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("{Ref: Name}", "shop"),
        ("!Ref Port", "3306"),
        ("!Ref Retry", 600),
        ("!Ref Switch", True),
        ("!Ref Names", ["a", "b", "c"]),
        ("!Ref AsMap", {"a": {"b": 1}}),
        ("!Ref AsText", {"a": {"c": 2}}),
        ("!Ref Copy2", "shop_copy"),
        ("{a: !Ref 'ALIYUN::NoValue', b: [1, !Ref 'ALIYUN::NoValue']}", {"b": [1]}),
        ("{Ref: a, name: b}", {"Ref": "a", "name": "b"}),
        ("{'Fn::Sub': '${Name}:${ Retry } ${!Name} $Name'}", "shop:600 ${Name} $Name"),
        ("!Sub ['${Name}-${b}', {Name: own, b: !Ref Name}]", "own-shop"),
        ("!Sub ['${a}', {a: '${Name}'}]", "${Name}"),
        ("!Sub 'x${AsMap}'", 'x{"a": {"b": 1}}'),
        ("!Sub 'a${Open}b${Db.Port}'", f"a{stand_in('Open')}b{stand_in('Db.Port')}"),
        ("!Join ['-', [a, 1, !Ref Name, null]]", "a-1-shop-"),
        ("!Join ['', !Ref Names]", "abc"),
        ("!Replace [{$a: !Ref Name, $b: 2}, $a.$b.$a]", "shop.2.shop"),
        ("!Replace [{'${a}': b}, 'x${a}']", "xb"),
        ("!Replace [{solved: x}, !Sub 'solved ${Open}']", f"x {stand_in('Open')}"),
        ("!Split [', ', 'a, b, ']", ["a", "b", ""]),
        ("{'Fn::Str': 5}", "5"),
        ("!Str [1]", "[1]"),
        ("!FindInMap [Sizes, !Ref Name, rows]", 100),
        ("!Select ['1', !Ref Names]", "b"),
        ("!Select [-1, !Ref Names]", "c"),
        ("!Select ['1:', !Ref Names]", ["b", "c"]),
        ("!Select [7, !Ref Names]", ""),
        ("!Select [z, !Ref AsMap, other]", "other"),
        ("!Select [0, [a, !Ref Open]]", "a"),
        ("""!Select [a, '{"a": 1}']""", 1),
        ("""!GetJsonValue [a, !Sub '{"a": {"${Name}": true}}']""", '{"shop": true}'),
        ("""!GetJsonValue [a, !Sub '{"a": ${Open}}']""", stand_in("Open")),
        ("!SelectMapList [a, [{a: 1}, {b: 2}, {a: 3}]]", [1, 3]),
        ("!MergeMap [!Ref AsMap, !Ref AsText]", {"a": {"b": 1, "c": 2}}),
        ("!MergeMap [{a: 1}, {a: 2}]", {"a": 2}),
        ("!MergeMap [{a: 1}, !Ref Open]", {"a": 1, stand_in("Open"): stand_in("Open")}),
        ("!ListMerge [[a], null, !Ref Open]", ["a", stand_in("Open")]),
        ("[!Length [a, b], !Add [1, !Ref Retry], !Min [3, 2], !Max [3, 2]]", [2, 601, 2, 3]),
        ("!If [IsShop, a, b]", "a"),
        ("!If [IsOther, a, b]", "b"),
        ("!If [Either, a, b]", "a"),
        ("!If [Both, a, b]", "b"),
        ("!If [!Contains [!Ref Names, c], a, b]", "a"),
        ("!If [IsShop, a, !GetJsonValue [a, '{broken']]", "a"),
    ],
)
def test_what_the_defaults_decide(expression, expected):
    assert plain_of(expression, DECLARED) == expected


@pytest.mark.parametrize(
    ("expression", "name"),
    [
        ("!Ref Open", "Open"),
        ("!Ref Empty", "Empty"),
        ("!Ref Nothing", "Nothing"),
        ("!Ref EmptyMap", "EmptyMap"),
        ("!Ref Stored", "Stored"),
        ("!Ref Loop", "Loop"),
        ("!Ref Vpcs", "Vpcs"),
        ("!Ref AResource", "AResource"),
        ("!Ref ALIYUN::Region", "ALIYUN::Region"),
        ("!GetAtt Db.Port", "Db.Port"),
        ("{'Fn::GetAtt': [Db, Port]}", "Db.Port"),
        ("!Jq [First, .a, {a: 1}]", "Jq()"),
        ("!hunter2", "function()"),
        ("!Sub '${Switch}'", "Str()"),
        ("!Sub '${hunter2 !}'", "Sub()"),
        ("!Join [only-one]", "Join()"),
        ("!Split [',', !Sub 'a,${Open}']", "Split(Open)"),
        ("!Select [1, [!Ref Open, a]]", "Select(Open)"),
        ("!Select [b, !MergeMap [{a: 1}, !Ref Open]]", "Select()"),
        ("!FindInMap [Sizes, !Ref Open, rows]", "FindInMap(Open)"),
        ("!Replace [{a: b, b: c}, ab]", "Replace()"),
        ("!Replace [{ab: x, bc: y}, abc]", "Replace()"),
        ("!If [Undecided, a, b]", "If(And(Equals(Open)))"),
        ("!If [Circle, a, b]", "If(Not(Circle))"),
        ("!If [!Equals [!Ref Port, 3306], a, b]", "If(Equals())"),
        ("'{{resolve:oos:port}}'", "resolve()"),
        ("'{{ .Values.port }}'", "Values.port"),
        ("'{{ a | default(1) }}'", "placeholder()"),
        ("{{ port }}", "placeholder"),
        ("${PORT}", "PORT"),
    ],
)
def test_what_is_only_known_at_run_time(expression, name):
    assert plain_of(expression, DECLARED) == stand_in(name)


@pytest.mark.parametrize("name", ["Hidden", "Picked"])
@pytest.mark.parametrize(
    "expression", ["!Ref NAME", "!Sub '${NAME}'", """!GetJsonValue [a, !Sub '{"a": "${NAME}"}']"""]
)
def test_a_secret_parameter_is_never_read(expression, name):
    value = value_of(expression.replace("NAME", name), DECLARED)
    assert (value.variable, value.is_secret) == (name, True)


def test_a_value_made_from_a_parameter_is_not_that_variable():
    assert value_of("!Select [0, !Ref Open]", DECLARED).variable == ""


def test_a_resource_takes_its_own_condition_to_hold():
    text = template("X: !If [IsOther, a, b]", DECLARED) + "    Condition: IsOther\n"
    assert PlainWriter().plain(only_block(text).arguments) == {"X": "a"}


def test_a_parameter_outside_sub_gets_a_warning():
    text = template("X: !If [IsShop, 'copy of ${Name}', b]", DECLARED)
    [finding] = only_block(text).findings
    assert placed([finding])[0][:3] == ("warning", "doubtful-value", text.count("\n"))
    assert "Fn::Sub" in finding.message


def test_the_deepest_functions_leave_room_on_the_stack():
    def nested(count):
        return "!Sub ['a${b}', {b: " * count + "HERE" + "}]" * count

    string = value_of(nested(30))
    assert string.spot_at(30).place.column > 30 * 19
    with pytest.raises(OpenError, match="64 levels"):
        value_of(nested(33))
