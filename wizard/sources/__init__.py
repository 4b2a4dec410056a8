"""Reads Terraform, ROS templates, shell and Python as plain values with places. Nothing is run."""
