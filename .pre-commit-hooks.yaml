- id: replication-wizard-check
  name: Check replication settings
  description: Checks DTS, Data Fusion and Huawei Kafka documents.
  entry: replication-wizard check
  language: python
  # Most JSON in a repository is something else, so only these names are checked unless you say more.
  files: (^|[/._-])(reserve|dts-parameters|datafusion|huawei-kafka)\.(json|txt|properties)$
