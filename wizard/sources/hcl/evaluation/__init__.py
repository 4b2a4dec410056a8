"""Works out what an expression comes to, as Terraform would."""
