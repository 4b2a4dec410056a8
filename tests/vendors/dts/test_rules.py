"""Reserve's warnings, notes and errors other than limits, each firing and not firing."""

import pytest

from tests.helpers import built, checked, evaluated, verdicts
from wizard.core.documents.fields import list_fields

MYSQL, KAFKA, TIDB = "sync mysql mysql", "sync mysql kafka", "sync tidb adb-mysql"
TWO_WAY, TRACKING = "sync mysql mysql two-way=true", "tracking mysql"
MAXCOMPUTE, LAKE = "sync mysql maxcompute", "sync mysql oss-lake"
HEARTBEAT = "amp.increment.generator.logmnr.mysql.heartbeat.mode"
RATE = "dts.datamove.source.bps.max"
DDL_SWITCHES = (
    "whitelist.dms.online.ddl.enable",
    "sqlparser.dms.original.ddl",
    "whitelist.ghost.online.ddl.enable",
    "sqlparser.ghost.original.ddl",
)
ETL = {"etlOperatorCtl": "Y", "etlOperatorSetting": "e_set()"}
GH_OST = dict(zip(DDL_SWITCHES, ("false", "false", "false", "true"), strict=True))
ACCOUNT = {"user": "app", "host": "%", "oldHost": "%", "is_migrate": True}
RISKY, DOUBTFUL, UNMET = "warning risky-value", "warning doubtful-value", "warning prerequisite"

# (route, other keys, key, the finding, values that give it, values that give none)
RULES = [
    (MYSQL, {}, "targetTableMode", RISKY, ["2", 2], ["0", 0]),
    (MYSQL, {}, "targetTableMode", "error not-a-choice", ["1", 1, True], ["0"]),
    (TWO_WAY, {}, "conflict", RISKY, ["overwrite", "ignore"], ["interrupt"]),
    (MYSQL, {}, "autoStartModulesAfterConfig", "warning old-name", ["all"], ["auto", "none"]),
    (MYSQL, {}, "etlOperatorCtl", "warning incomplete", ["Y"], ["N"]),
    (MYSQL, ETL, "etlOperatorCtl", "error not-a-choice", ["No", "y"], ["Y"]),
    # Only a sample shows these two shapes, so another shape is not known to be invalid.
    (MYSQL, ETL, "etlOperatorColumnReference", "warning bad-shape", [[1]],
     [{"MODIFY_TIME": [{"shop.orders": "at"}]}]),
    (MYSQL, ETL, "configKeyMap", "warning bad-shape", [{"moduleCode": "03"}],
     [[{"moduleCode": "03"}, {"moduleCode": "07"}]]),
    (MYSQL, {}, "maxRetryTime", RISKY, ["1799", 601], ["1800", 86400]),
    (MYSQL, {}, "retry.blind.seconds", RISKY, ["599", 60], ["600", 43199]),
    (MYSQL, {"maxRetryTime": "3600"}, "retry.blind.seconds", "warning contradiction",
     ["3600", 3601], ["3599"]),
    (TRACKING, {}, "vpcId", DOUBTFUL, ["vsw-1", "vpc1"], ["vpc-1"]),
    (TRACKING, {}, "vswitchId", DOUBTFUL, ["vpc-1"], ["vsw-1"]),
    (TRACKING, {"startTime": "1700000000"}, "endTime", "error contradiction",
     ["1699999999", 1699999999], ["1700000000", 1700000001]),
    ("sync mysql:cen mysql", {}, "srcInstanceId", DOUBTFUL, ["vpc-1"], ["cen-1"]),
    ("sync mysql mysql:cen", {}, "destInstanceId", DOUBTFUL, ["vpc-1"], ["cen-1"]),
    ("sync oracle kafka", {}, "source.column.encoding", "error not-a-choice",
     ["GB2312", "utf-8"], ["GB 2312", "UTF-8"]),
    ("migration mongodb mongodb", {}, "srcEngineArchType", UNMET, ["0", 0], ["1", 2]),
    ("sync mongodb mongodb two-way=true", {"srcEngineArchType": "1"}, "destEngineArchType", UNMET,
     ["0", "2"], ["1"]),
    ("tracking oracle", {}, "srcOracleType", UNMET, ["serviceName"], ["sid"]),
    ("sync polardb-oracle:public kafka", {"srcHostPortCtl": "multiple"}, "srcHostPorts",
     "error bad-syntax", ["192.0.2.1", "192.0.2.1:1，192.0.2.2:2", "192.0.2.256:1"],
     ["192.0.2.1:1,192.0.2.2:2"]),
    (MYSQL, {"privilegeMigration": True}, "privilegeDbList", "error bad-shape",
     [ACCOUNT, [{"user": "app"}], "app"],
     [[ACCOUNT], '[{"user":"app","host":"%","oldHost":"%","is_migrate":true}]']),
    *((MYSQL, GH_OST, f"online.ddl.{kind}.table.rule", finding, firing, ["^_(.+)_(?:a|b)$", r"\("])
      for kind in ("shadow", "trash")
      for finding, firing in [("error bad-syntax", ["(a", "a)", "[a", "*a", "a|+", "(?:?)"]),
                              ("note java-only", [r"\p{Alpha}+", r"\Qa(\E", "[a-z&&[^b]]"])]),
    ("sync sqlserver mysql", {}, "src.sqlserver.schema.mapper.mode", RISKY, ["without.schema"],
     ["schema.table"]),
    ("sync redis redis", {}, "any.sink.redis.expire.extension.seconds", RISKY, ["599", 0], ["600"]),
    (MYSQL, {}, "destSSL", "error not-a-choice", ["3"], ["0", 1]),
    (KAFKA, {}, "destSSL", "error not-a-choice", ["1"], ["0", 3]),
    ("sync mysql adb-mysql", {"traceDatasource": True}, "tagColumnValue", "note prerequisite",
     ["tagColumnValue"], ["notTagColumnValue"]),
    ("sync mysql adb-mysql", {}, "adsSqlType", "error not-a-choice",
     ["createDB", "insert, update", "insert,"], ["insert,dropTable"]),
    (MAXCOMPUTE, {"isUseNewAttachedColumn": True}, "partition", "error not-a-choice",
     ["new_dts_sync_modifytime_day", "modifytime_day,new_dts_sync_modifytime_hour"],
     ["modifytime_day", "modifytime_year,modifytime_month"]),
    (MAXCOMPUTE, {"isUseNewAttachedColumn": "false"}, "partition", "error not-a-choice",
     ["modifytime_day"], ["new_dts_sync_modifytime_day"]),
    (KAFKA, {}, "destVersion", "error not-a-choice", [0.10, "0.1", "2.0"], ["0.10", 0.9, 1.0]),
    (KAFKA, {}, "destSchemaRegistry", "error not-a-choice", ["maybe"], ["yes", "no"]),
    (KAFKA, {"destSchemaRegistry": "yes"}, "destKafkaSchemaRegistryUrl", "error bad-syntax",
     ["not an address", "http://"], ["https://registry.example:8081/a", "192.0.2.1"]),
    (KAFKA, {}, "destKafka.acks", RISKY, ["0", "1", 1], ["all"]),
    (LAKE, {}, "srcConnArgs", "error wrong-type", [["a"]], [{"tinyInt1isBit": "false"}]),
    (LAKE, {}, "sparkExtraArgs", "error bad-shape", [{"a": {"b": "c"}}], [{"a": "b"}]),
]  # fmt: skip


def said(document, route=""):
    """The findings on a file, but for the required keys that these fragments omit."""
    found = verdicts(checked(document, route))
    return [f"{severity} {code}" for severity, code in found if code != "missing"]


@pytest.mark.parametrize(
    ("route", "beside", "key", "finding", "firing", "quiet"), RULES, ids=[r[2] for r in RULES]
)
def test_rule(route, beside, key, finding, firing, quiet):
    for value in firing:
        assert said(beside | {key: value}, route) == [finding], value
    for value in quiet:
        assert said(beside | {key: value}, route) == [], value


@pytest.mark.parametrize(
    ("document", "findings"),
    [
        ({"retry.blind.seconds": "43200"}, ["warning contradiction"]),
        ({"retry.blind.seconds": "43200", "maxRetryTime": "43201"}, []),
    ],
)
def test_the_default_retry_time_counts(document, findings):
    assert said(document, MYSQL) == findings


def test_a_standalone_mongodb_is_fine_without_an_incremental_phase():
    assert said({"srcEngineArchType": "0"}, "migration mongodb mongodb phases=schema,full") == []


@pytest.mark.parametrize(
    ("ends", "codes"),
    [
        ("mongodb:ecs mongodb", ["unlisted-route"]),
        ("mongodb mongodb:public", ["unlisted-route"]),
        ("mongodb mongodb", []),
        ("redis redis", ["prerequisite"]),
        ("mysql:ecs mysql", []),
    ],
)
def test_two_way_sync_needs_cloud_mongodb_or_enterprise_tair(ends, codes):
    assert [finding.split()[1] for finding in said({}, f"sync {ends} two-way=true")] == codes
    assert said({}, f"sync {ends}") == []


@pytest.mark.parametrize(("host", "errors"), [("192.0.2.1", []), ("192.0.2", ["bad-syntax"])])
def test_the_kafka_behind_tidb_is_reached_by_ip_address(host, errors):
    document = {"isIncMigration": "yes", "srcKafka": {"taskType": "EXPRESS", "host": host}}
    assert [finding.code for finding in checked(document, TIDB).errors] == errors


@pytest.mark.parametrize("bits", [f"{number:04b}" for number in range(16)])
@pytest.mark.parametrize("spelling", [("false", "true"), (False, True)], ids=["quoted", "bare"])
def test_only_three_mixes_of_the_online_ddl_switches_are_strategies(bits, spelling):
    document = {key: spelling[int(bit)] for key, bit in zip(DDL_SWITCHES, bits, strict=True)}
    known = bits in ("1010", "0100", "0001")
    assert said(document, MYSQL) == ([] if known else ["warning contradiction"])


@pytest.mark.parametrize("absent", DDL_SWITCHES)
def test_only_some_of_the_online_ddl_switches(absent):
    document = {key: value for key, value in GH_OST.items() if key != absent}
    assert said(document, MYSQL) == ["warning incomplete"]


def test_a_document_can_make_its_route_two_way():
    assert said({"syncArchitecture": "bidirectional", "conflict": "interrupt"}, MYSQL) == []
    one_way = {"syncArchitecture": "oneway", "conflict": "interrupt"}
    assert said(one_way, MYSQL) == ["warning not-applicable"]


def test_a_missing_key_is_an_error_only_in_a_task_to_create():
    route, key = "sync oracle kafka", "srcOracleType"
    assert verdicts(built(route), key) == [("error", "missing")]
    assert verdicts(evaluated(route, opened={}), key) == [("error", "missing")]
    assert verdicts(checked({}, route), key) == [("warning", "missing")]
    assert verdicts(evaluated(route, opened={}, intent="change"), key) == []


@pytest.mark.parametrize(
    ("members", "missing"),
    [
        ({"fullCheckModel": 1}, {"fullCheckRatio"}),
        ({"fullCheckModel": 2}, set()),
        ({"fullCheckModel": 2, "fullCheckValidFailNotice": True}, {"fullCheckNoticeValue"}),
        ({"fullCheckModel": 2, "fullCheckValidFailNotice": False}, set()),
    ],
)
def test_what_data_validation_needs(members, missing):
    result = checked({"dataCheckConfigure": {"fullDataCheck": True, **members}}, MYSQL)
    keys = [finding.key.partition("/") for finding in result.findings if finding.code == "missing"]
    assert {name for outer, _, name in keys if outer == "dataCheckConfigure"} == missing


@pytest.mark.parametrize(
    ("objects", "findings"),
    [
        ('{"shop":{"name":"shop","all":true}}', []),
        ({"shop": {"name": "s", "all": False, "Table": {"t": {"name": "t", "all": True}}}}, []),
        ('{"shop":', ["error bad-syntax"]),
        ('["shop"]', ["error bad-shape"]),
    ],
)
def test_the_objects_to_validate_are_checked(objects, findings):
    members = {"fullDataCheck": True, "dataCheckDbList": objects}
    assert said({"dataCheckConfigure": members}, MYSQL) == findings


@pytest.mark.parametrize(
    ("route", "document", "finding", "words"),
    [
        (MYSQL, {RATE: 1048576}, "warning misplaced-key", "fullDynamicConfig"),
        (MYSQL, {"maxRetryTime": "60"}, "error out-of-range", "minutes"),
        (MYSQL, {"maxRetryTme": "7200"}, "warning unknown-key", "maxRetryTime"),
        (MYSQL, {"autoStartModulesAfterConfig": "all"}, "warning old-name", "auto"),
        (KAFKA, {"destVersion": 0.10}, "error not-a-choice", '"0.10"'),
        (KAFKA, {"dest.kafka.schema.registry.url": "http://registry.example"}, "warning old-name",
         "destKafkaSchemaRegistryUrl"),
        (MYSQL, {"srcOracleType": "sid"}, "warning not-applicable", "Oracle"),
        (MYSQL, {"srcOracleType": ""}, "warning not-applicable", "Oracle"),
        (f"{TWO_WAY} direction=reverse", {"filterDDL": True}, "warning not-applicable", "forward"),
        (TRACKING, {"startTime": "1704067200000"}, "error out-of-range", "milliseconds"),
    ],
)  # fmt: skip
def test_a_finding_says_what_to_do(route, document, finding, words):
    assert said(document, route) == [finding]
    [found] = [each for each in checked(document, route).findings if each.key in document]
    assert words.lower() in found.message.lower()


@pytest.mark.parametrize(
    "key",
    ["SourceEngineVersion", "srcNetType", "destNetType", "netType", "srcVpcNetMappingInst",
     "destVpcNetMappingInst", "originalSrcDbInst", "useJobTask", "sjobUseJobTask",
     "amp.increment.replicator.compare.all.columns.enable"],
)  # fmt: skip
def test_a_key_that_the_service_adds_is_a_note(key):
    assert said({key: "1"}, MYSQL) == ["note added-by-service"]
    assert checked({key: "1"}, MYSQL).document == {key: "1"}
    assert key not in evaluated(MYSQL, opened={key: "1"}).document


@pytest.mark.parametrize(
    "key",
    ["a2aFlag", "srcMySQLType", "eventMove", "tableAnalyze", "channelInfo", "srcRedisType",
     "destRedisType"],
)  # fmt: skip
def test_a_key_from_the_vendors_samples_is_warned_of_and_kept(key):
    assert said({key: "1"}, MYSQL) == ["warning unknown-key"]
    assert checked({key: "1"}, MYSQL).document == {key: "1"}


INFERRED = [
    ("sync polardb-x2 polardb-x2", {}, HEARTBEAT),
    ("sync mariadb mariadb", {}, "srcSSL"),
    ("sync mariadb mariadb", {}, "destSSL"),
    ("sync mariadb mariadb", {}, "triggerMode"),
    ("sync mysql adb-mysql", {"traceDatasource": "true"}, "tagColumnValue"),
    (KAFKA, {}, "destKafka.acks"),
    (KAFKA, {}, "destKafka.compression.type"),
]


def field(route, edits, key):
    return next(each for each in list_fields(built(route, edits)) if each["key"] == key)


@pytest.mark.parametrize(("route", "edits", "key"), INFERRED)
def test_an_inferred_row_says_so_and_is_never_required(route, edits, key):
    assert field(route, edits, key)["inferred"]
    assert verdicts(built(route, edits), key) == []


@pytest.mark.parametrize(
    ("route", "document"),
    [
        (KAFKA, {"destKafka.acks": "-1"}),
        (KAFKA, {"destKafka.compression.type": "zstd"}),
        (MYSQL, {"retry.blind.seconds": "86340", "maxRetryTime": "1800"}),
        ("sync mysql adb-mysql", {"traceDatasource": False, "tagColumnValue": "tagColumnValue"}),
        ("sync mariadb:public mariadb:public", {"srcSSL": "1", "destSSL": "1"}),
        ("sync mariadb mariadb", {"destSSL": "3"}),
        ("sync redis oracle", {}),
    ],
)
def test_breaking_an_inferred_rule_is_only_a_warning(route, document):
    assert {finding.split()[0] for finding in said(document, route)} == {"warning"}


@pytest.mark.parametrize(
    ("route", "key"),
    [("sync polardb-mysql mysql", HEARTBEAT), (MYSQL, "srcSSL"), (MYSQL, "destSSL"),
     (MYSQL, "triggerMode")],
)  # fmt: skip
def test_the_same_keys_are_not_called_inferred_where_they_are_documented(route, key):
    assert "inferred" not in field(route, {}, key)


@pytest.mark.parametrize(("route", "key"), [(TIDB, "srcKafka/taskType"), (MAXCOMPUTE, "partition")])
def test_an_inferred_shape_says_so(route, key):
    assert field(route, {}, key)["inferred"]


def test_an_end_that_is_early_and_doubtful_gets_both_findings():
    document = {"startTime": "1700000000", "endTime": 999999999}
    assert said(document, TRACKING) == ["error contradiction", DOUBTFUL]
