"""The edits that several tests of `apply` make."""

THREADS = ("07", "sink.task.number")
ROWS = "dts.datamove.source.rps.max"


def threads(number):
    return {"parameters": {"07/sink.task.number": str(number)}}


def row_limit(number):
    return {"reserve": {f"incDynamicConfig/{ROWS}": str(number)}}


def objects(db_list):
    return {"db-list": {"db-list": db_list}}
