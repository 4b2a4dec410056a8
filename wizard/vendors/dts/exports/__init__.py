"""DTS calls for the aliyun command, Terraform and the Python SDK."""

from wizard.core.exports.base import CommandExport
from wizard.core.messages import Message
from wizard.vendors.dts.exports import aliyun, launch, python, terraform

COMMANDS = (
    CommandExport("aliyun", Message("aliyun CLI"), ".sh", aliyun.write, launch.of_script),
    CommandExport("terraform", Message("Terraform"), ".tf", terraform.write, launch.of_terraform),
    CommandExport("python", Message("Python SDK"), ".py", python.write, launch.of_script),
)
