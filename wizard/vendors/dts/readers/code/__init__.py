"""Reads DTS tasks from Terraform, ROS templates, aliyun commands and the Python SDK's requests."""
