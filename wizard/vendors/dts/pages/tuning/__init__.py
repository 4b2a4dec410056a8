"""The guide for a running task: "My task is behind", and the other symptoms."""
