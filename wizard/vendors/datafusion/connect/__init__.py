"""Offers a Debezium connector of Kafka Connect as runtime arguments."""
