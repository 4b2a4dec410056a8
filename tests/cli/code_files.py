"""One small task in each kind of code. RETRY and PASSWORD are places to fill."""

from pathlib import Path

TERRAFORM = """\
# 订单同步
resource "alicloud_dts_synchronization_job" "orders" {
  dts_instance_id                    = "dtsabc"
  dts_job_name                       = "orders"
  source_endpoint_instance_type      = "RDS"
  source_endpoint_engine_name        = "MySQL"
  source_endpoint_password           = "PASSWORD"
  destination_endpoint_instance_type = "RDS"
  destination_endpoint_engine_name   = "MySQL"
  structure_initialization           = true
  data_initialization                = true
  data_synchronization               = true
  db_list = jsonencode({ shop = { name = "shop", all = true } })
  reserve = jsonencode({
    targetTableMode = "0"
    maxRetryTime    = RETRY
  })
}
"""
ROS = """\
ROSTemplateFormatVersion: '2015-09-01'
Resources:
  Orders:
    Type: ALIYUN::DTS::SynchronizationJob2
    Properties:
      DtsJobName: orders
      SourceEndpoint: {InstanceType: RDS, EngineName: MYSQL, Password: PASSWORD}
      DestinationEndpoint: {InstanceType: RDS, EngineName: MYSQL}
      StructureInitialization: true
      DataInitialization: true
      DataSynchronization: true
      DbList:
        shop: {name: shop, all: true}
      Reserve:
        targetTableMode: '0'
        maxRetryTime: RETRY
"""
SHELL = """\
#!/bin/sh
aliyun dts ConfigureDtsJob --DtsJobName orders --JobType SYNC \\
  --SourceEndpointInstanceType RDS --SourceEndpointEngineName MySQL \\
  --SourceEndpointPassword 'PASSWORD' \\
  --DestinationEndpointInstanceType RDS --DestinationEndpointEngineName MySQL \\
  --StructureInitialization true --DataInitialization true --DataSynchronization true \\
  --DbList '{"shop": {"name": "shop", "all": true}}' \\
  --Reserve '{"targetTableMode": "0",
              "maxRetryTime": RETRY}'
"""
PYTHON = """\
import json

from alibabacloud_dts20200101 import models

request = models.ConfigureDtsJobRequest(
    dts_job_name="orders",
    job_type="SYNC",
    source_endpoint_instance_type="RDS",
    source_endpoint_engine_name="MySQL",
    source_endpoint_password="PASSWORD",
    destination_endpoint_instance_type="RDS",
    destination_endpoint_engine_name="MySQL",
    structure_initialization=True,
    data_initialization=True,
    data_synchronization=True,
    db_list=json.dumps({"shop": {"name": "shop", "all": True}}),
    reserve=json.dumps({
        "targetTableMode": "0",
        "maxRetryTime": RETRY,
    }),
)
"""
KINDS = {"infra/main.tf": TERRAFORM, "ros/stack.yml": ROS, "run.sh": SHELL, "tools/run.py": PYTHON}
RESOURCE = "alicloud_dts_synchronization_job.orders"


def put(path, text, *, retry="7200", password="example"):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text.replace("RETRY", retry).replace("PASSWORD", password))


def line_with(word, text):
    return text[: text.index(word)].count("\n") + 1
