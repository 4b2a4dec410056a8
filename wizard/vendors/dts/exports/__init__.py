"""DTS calls for the aliyun command, Terraform and the Python SDK."""

from wizard.core.exports.base import Export
from wizard.vendors.dts.exports import aliyun, python, terraform

EXPORTS = (
    Export("aliyun", "aliyun CLI", ".sh", aliyun.write, runnable=True),
    Export("terraform", "Terraform", ".tf", terraform.write, runnable=True),
    Export("python", "Python SDK", ".py", python.write, runnable=True),
)
