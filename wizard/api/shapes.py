"""What the API takes and gives."""

from typing import Any, Literal

from ninja import Field, Schema
from pydantic import ConfigDict

from wizard.core.catalog.conditions import token

MYSQL = {"job": "migration", "source": "mysql", "dest": "mysql"}
Document = str | dict[str, Any] | list[Any]


class Request(Schema):
    """A misspelt member is refused, since ignoring it would give a wrong answer."""

    model_config = ConfigDict(extra="forbid")


class Routed(Request):
    route: dict[str, str | bool | list[str]] = Field(
        default_factory=dict,
        description="The command line's ROUTE options, without their dashes.",
        examples=[MYSQL],
    )

    @property
    def facts(self) -> dict[str, str]:
        return {
            name.replace("_", "-"): ",".join(value) if isinstance(value, list) else token(value)
            for name, value in self.route.items()
        }


class FieldsRequest(Routed):
    format: str = Field(examples=["reserve"])
    values: dict[str, Any] = Field(
        default_factory=dict, alias="set", description="Keys and values, as typed.", examples=[{}]
    )


class BuildRequest(FieldsRequest):
    source: Document | None = Field(None, alias="from", description="A document to start from.")
    jdbc: str | None = Field(None, description="A JDBC URL or parameter string, for datafusion.")
    change: bool = Field(False, description="Only what differs from `from`.")
    undo: bool = Field(False, description="The change that undoes this one.")
    details: dict[str, Any] = Field(default_factory=dict, examples=[{}])
    export: str = Field("json", alias="as")
    secrets: dict[str, str] = Field(
        default_factory=dict, description="The value of each `$secret` reference.", examples=[{}]
    )


class CheckRequest(Routed):
    document: Document = Field(
        description="As text, in any form that `check` reads, or as JSON.",
        examples=[{"maxRetryTime": "60"}],
    )
    format: str | None = Field(None, examples=["reserve"])
    strict: bool = False


class SchemaRequest(Routed):
    format: str = Field(examples=["reserve"])
    strict: bool = False


class Finding(Schema):
    severity: Literal["error", "warning", "note"]
    code: str
    key: str
    message: str


class PlacedFinding(Finding):
    line: int
    column: int | None = None


class Report(Schema):
    ok: bool
    format: str | None
    findings: list[PlacedFinding]


class Built(Schema):
    text: str
    notes: list[str]
    findings: list[Finding]


class Fault(Schema):
    detail: str | list[dict[str, Any]]
    findings: list[Finding] = Field(default_factory=list)
