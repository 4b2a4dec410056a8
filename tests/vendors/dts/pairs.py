"""The database types and the routes that the vendor lists, kept apart from the catalog."""

TYPES = {
    "My": "mysql", "Ma": "mariadb", "PG": "postgresql", "MS": "sqlserver", "Or": "oracle",
    "PM": "polardb-mysql", "PP": "polardb-pg", "PO": "polardb-oracle", "X1": "polardb-x1",
    "X2": "polardb-x2", "AM": "adb-mysql", "AP": "adb-pg", "Mo": "mongodb", "Re": "redis",
    "Ti": "tidb", "DL": "db2-luw", "Di": "db2-i", "DM": "dms-logical", "PS": "ppas",
    "OB": "oceanbase-mysql", "Te": "teradata", "HB": "hbase", "MC": "maxcompute", "Ka": "kafka",
    "SL": "sls", "DH": "datahub", "ES": "elasticsearch", "TS": "tablestore", "CH": "clickhouse",
    "Se": "selectdb", "Do": "doris", "Li": "lindorm", "RM": "rocketmq", "FC": "function-compute",
    "OS": "oss-lake",
}  # fmt: skip
ACCESS = ("cloud", "ecs", "public", "express", "gateway", "cen")

_EITHER_JOB = {
    "My": "My PM X1 X2 AM AP PG Ka CH DH ES MC Or Re TS Se Li Do RM OS",
    "PM": "PM My X1 X2 AM AP Ka DH CH Or ES MC Se Do Li",
    "Ma": "Ma My PG",
    "PO": "PO Ka AM",
    "X1": "X2 AM AP DH ES Ka My",
    "X2": "X2 My PM AM AP MC Ka DH ES Or TS X1 Se",
    "PP": "PP PG AP Se",
    "PG": "PG PP My PO AP Se",
    "Or": "PO PM X2 AP Ka DH",
    "MS": "MS My PM AM AP PG DH OS",
    "Mo": "Mo Li AP AM My PM Ka",
    "Re": "Re",
    "Ti": "X2 AM",
    "DL": "My PM X2 AP Ka",
    "Di": "My PM",
    "AM": "AM",
    "AP": "AP",
    "Ka": "Ka",
    "SL": "CH",
}
_MIGRATION_ONLY = {
    "PO": "Or", "PP": "Or", "Or": "Or My PP X1 AM PG", "Ti": "My PM", "PS": "PO", "MC": "My",
    "OB": "My PM Li", "Te": "AP", "HB": "AM",
}  # fmt: skip
_SYNC_ONLY = {"My": "FC", "X1": "X1 PM", "Or": "MC", "Mo": "FC", "AP": "Ka", "DM": "AM"}
_TWO_WAY = {
    "My": "My PM", "PM": "PM My", "PO": "PO", "X2": "X2", "PP": "PP PG", "PG": "PG PP",
    "Mo": "Mo", "Re": "Re",
}  # fmt: skip


def _pairs(table):
    return {(TYPES[source], TYPES[dest]) for source in table for dest in table[source].split()}


LISTED = {
    "migration": _pairs(_EITHER_JOB) | _pairs(_MIGRATION_ONLY),
    "one-way": _pairs(_EITHER_JOB) | _pairs(_SYNC_ONLY),
    "two-way": _pairs(_TWO_WAY),
}
TRACKED = {TYPES[source] for source in ("My", "PM", "X1", "X2", "PO", "Or", "PG", "PP", "DM")}
