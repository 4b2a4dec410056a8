"""What the calls on saved configurations take and give."""

from typing import Any, Literal

from ninja import Field, Schema

from wizard.api.shapes import Answering, BuildFinding, Choosing, File, Finding, Request, Routed

AS_TEXT = {
    "responses": {
        200: {
            "description": "The export. The headers Wizard-Revision and Wizard-Approval say which.",
            "content": {"text/plain": {"schema": {"type": "string"}}, "application/json": {}},
        }
    }
}
NO_SECRET_IN = "The texts of this request that seem to hold a password, and that you know do not."


class Filters(Schema):
    q: str = Field("", description="Words in the name, the description or the route.")
    source: str = ""
    dest: str = ""
    state: Literal["", "draft", "in-review", "changes-requested", "approved", "archived"] = ""
    before: int | None = None


class Summary(Schema):
    id: int
    name: str
    description: str
    headline: str
    owner: str
    state: str
    archived: bool
    latest_revision: int
    approved_revision: int | None


class Page(Schema):
    items: list[Summary]
    next: int | None


class ConfigurationOut(Summary):
    revision: int
    revision_name: str = Field(description="The name that this revision was saved under.")
    revision_description: str
    author: str
    note: str
    approved: bool = Field(description="Whether this revision is approved.")
    sha256: str | None
    route: dict[str, str]
    intent: Literal["create", "change"] | None
    documents: dict[str, Any]
    baselines: dict[str, Any]
    details: dict[str, Any]
    identity: dict[str, Any] = Field(description="Those of the details that name an existing task.")
    summary: list[str] = Field(description="What the list of objects copies, a line a database.")
    has_source_list: bool = Field(description="Whether the source's list of tables is saved too.")
    findings: dict[str, list[Finding]]


class CreatedOut(ConfigurationOut):
    build_findings: list[BuildFinding] = Field(
        description="What was found while reading the files, and in `tables`, the patterns, the "
        "paths and a list of objects that is not sent. It is not saved."
    )


class ConfigurationIn(Choosing, Answering, Routed):
    name: str = Field(examples=["Orders to the warehouse"])
    description: str = ""
    note: str = ""
    no_secret_in: list[Literal["name", "description", "note"]] = Field(
        default_factory=list, description=NO_SECRET_IN, examples=[[]]
    )
    intent: Literal["create", "change"] | None = "create"
    documents: dict[str, File] = Field(
        min_length=1,
        description="By format, each as JSON or as text.",
        examples=[{"reserve": {"targetTableMode": "0", "triggerMode": "manual"}}],
    )
    task: str | None = Field(None, description="Which task, if a document is given in a list.")
    baselines: dict[str, File] = Field(
        default_factory=dict, description="For a change: what the task has now.", examples=[{}]
    )
    details: dict[str, Any] = Field(default_factory=dict, examples=[{"region": "cn-hangzhou"}])
    values: dict[str, Any] = Field(
        default_factory=dict,
        alias="set",
        description="Paths in the list of objects, or stand-ins such as `<unresolved var.db>`, "
        "and their values.",
        examples=[{}],
    )


class Submit(Request):
    revision: int = Field(description="The latest revision, so that you submit what you have seen.")
    message: str = ""
    no_secret_in: list[Literal["message"]] = Field(
        default_factory=list, description=NO_SECRET_IN, examples=[[]]
    )


class Submitted(Schema):
    id: int
    page: str


class Exporting(Schema):
    format: str | None = Field(None, description="Default: the first document.")
    export: str = Field("json", alias="as")
    revision: int | None = Field(None, description="Pins a revision. Default: the approved one.")
    unapproved: bool = Field(False, description="Allows a pinned revision that is not approved.")
    undo: bool = False
