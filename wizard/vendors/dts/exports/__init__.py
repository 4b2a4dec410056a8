"""DTS calls for the aliyun command, Terraform and the Python SDK."""

from wizard.core.exports.base import CommandExport
from wizard.core.messages import Message
from wizard.vendors.dts.exports import aliyun, python, terraform

COMMANDS = (
    CommandExport("aliyun", Message("aliyun CLI"), ".sh", aliyun.write),
    CommandExport("terraform", Message("Terraform"), ".tf", terraform.write),
    CommandExport("python", Message("Python SDK"), ".py", python.write),
)
