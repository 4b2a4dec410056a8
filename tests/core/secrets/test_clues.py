import time

import pytest

from wizard.core.secrets import MASK, holds_secret, names_secret
from wizard.core.secrets.clues import with_clues_masked

WITH_A_SECRET = [
    "-Xmx1g -Djavax.net.ssl.trustStorePassword=hunter2",
    "host=db password=hunter2",
    "jdbc:teradata://db/USER=app,PASSWORD=hunter2",
    "jdbc:db2://db:50000/shop:password=hunter2;",
    "Server=db; Password = hunter2",
    "Server=db;PWD={hunter2;x}",
    'org.apache.kafka.common.security.plain.PlainLoginModule required password="hunter2";',
    "scott/hunter2@db:1521/orcl",
    "jdbc:oracle:thin:scott/hunter2@//db:1521/orcl",
    "app:hunter2@tcp(db:3306)/shop",
    "root:hunter2@db.example.com",
    "https://me:hunter2@example.com",
    "https://me:hunter2/x@example.com",
    "https://me:hunter2",
    "redis://:hunter2@cache",
    "https://example.com/?access_key=hunter2",
    '{"apiToken": "hunter2"}',
    '{\\"password\\":\\"hunter2\\"}',
    "'password' => 'hunter2'",
    "password: hunter2",
    "password:hunter2",
    "Password:\n  hunter2",
    "密码：hunter2",
    "数据库密码是hunter2",
    "The password is hunter2.",
    "İİİ password=hunter2",
    "mysql --password hunter2",
    "CREATE USER app IDENTIFIED BY 'hunter2'",
    "CREATE USER a WITH PASSWORD 'hunter2'",
    "mysql -h db -uroot -phunter2",
    'scott/"hunter2"@orcl',
    "curl -u admin:hunter2 https://example.com",
    "<db.password>hunter2</db.password>",
    '<property name="password" value="hunter2"/>',
    "next=%2F%3Fpassword%3Dhunter2",
    "requirepass hunter2",
    "https://example.com/file?sv=1&sig=hunter2",
    "Authorization: Basic hunter2",
    "curl -H 'X-Key: Bearer hunter2hunter2'",
    "-----BEGIN PRIVATE KEY-----\nhunter2\n-----END PRIVATE KEY-----",
    "rw_" + "hunter2".ljust(43, "a"),
]
WITHOUT = [
    "cc:bob@example.com",
    "Write to mailto:bob@example.com, or to ann@example.com.",
    "联系:bob@example.com",
    "Please set token.refresh.ms=5000",
    "The password is wrong.",
    "请修改密码",
    "is_secret=0",
    "status=1 && token_type=1",
    "token_type='bearer'",
    "old_passwords=0",
    "password IS NULL",
    "password != ''",
    "secret::text <> 'x'",
    'e_set(`a`, \'{"password":"***"}\')',
    "e_set(`u`, str_concat(`url`, '&token=', `id`))",
    "password=${DB_PASSWORD}",
    "shop:orders:@{id}",
    "shop.tokens:id;shop.secrets:id",
    "token-service:8081",
    "shop.token:id",
    "default_password_lifetime=90,old_passwords=2",
    "hive/node1.example.com@EXAMPLE.COM",
    "repo/spark@sha256:0a1b",
    "abfss://lake@account.dfs.core.windows.net/w",
    "mysql -h db -P3306 -p",
    "task=copy risk=low",
    "http://registry.corp:8O81",
    "https://example.com:8443/find?mail=ann@example.com",
    "disconnectOnExpiredPasswords=false&passwordCharacterEncoding=UTF-8",
    "tokenizer=ik bypass=all",
    '{"tokens":{"name":"password"},"secrets":["a"],"has_token":true}',
    '{"password":{"$secret":"DB_PASSWORD"}}',
]


@pytest.mark.parametrize("text", WITH_A_SECRET)
def test_a_secret_is_seen_wherever_it_stands(text):
    assert holds_secret(text)
    assert holds_secret(text.upper()) or text.startswith("rw_")
    assert "hunter2" not in with_clues_masked(text)


@pytest.mark.parametrize("text", WITHOUT)
def test_ordinary_text_has_no_clue(text):
    assert not holds_secret(text)


@pytest.mark.parametrize(
    "name",
    [
        "dbPass",
        "sk",
        "pass_word",
        "password.source",
        "auth.header",
        "masterKey",
        "authorization",
        "basic.auth.user.info",
        "sasl.jaas.config",
        "srcSslClientKey",
        "AccessKeySecret",
        "db_pw",
        "password2",
        "dest_ak",
        "ssl.keystore.key",
        "secretParams",
        "数据库密码",
    ],
)
@pytest.mark.parametrize("spelt", [str, str.lower, str.upper])
def test_a_telling_name_counts_in_any_letter_case(name, spelt):
    assert names_secret(spelt(name))


@pytest.mark.parametrize(
    "name",
    [
        "passwordCharacterEncoding",
        "token.refresh.ms",
        "spark.security.credentials.hive.enabled",
        "destKafkaPartitionKey",
        "primary_key",
        "bypass",
        "task",
        "maxTokens",
        "numPasswords",
        "minPasswordLength",
        "TASK",
        "srcDisk",
        "netMask",
        "lineBreak",
        "PEAK",
        "destSkip",
        "srcSkCount",
        "spark.security.credentials.renewalRatio",
        "sasl.oauthbearer.token.endpoint.url",
        "passthrough",
        "author",
        "authentication.type",
        "basic.auth.credentials.source",
        "tokenizer",
    ],
)
def test_a_setting_about_a_secret_is_none(name):
    assert not names_secret(name)


@pytest.mark.parametrize(
    "name", ["destSk", "srcSK", "destAk", "srcAK", "OSSSk", "destSk2", "requestSig", "numPassword"]
)
def test_a_word_in_camel_case_is_telling_in_a_name_and_in_a_text(name):
    assert names_secret(name)
    assert with_clues_masked(f'{{"{name}": "hunter2"}}') == f'{{"{name}": "{MASK}'


def test_a_word_that_only_ends_like_a_key_assigns_no_secret():
    assert not holds_secret("subTask=load1 srcDisk=sda1 NETMASK=255.0.0.0 peak=9000")


def test_only_the_rest_of_a_line_is_masked():
    assert with_clues_masked("a=1\npassword=x y\nb=2") == f"a=1\npassword={MASK}\nb=2"


@pytest.mark.parametrize(
    "unit", ["://a", "://a:", "token:", "a:", "a/", 'secret"', "pwd", "pwd=0;", "-----begin ", "-"]
)
def test_looking_for_secrets_does_not_backtrack(unit):
    began = time.process_time()
    with_clues_masked("@=" + unit * (250_000 // len(unit)))
    assert time.process_time() - began < 0.5
