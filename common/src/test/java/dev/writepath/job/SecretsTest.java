package dev.writepath.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
  @ParameterizedTest
  @CsvSource({
    "spark.hadoop.fs.s3a.secret.key, true",
    "fs.s3a.bucket.b.access.key, true",
    "fs.s3a.session.token, true",
    "fs.s3a.encryption.key, true",
    "fs.azure.account.key.shop.dfs.core.windows.net, true",
    "spark.executorEnv.AWS_ACCESS_KEY_ID, true",
    "spark.hadoop.fs.azure.sas.box.shop.blob.core.windows.net, true",
    "spark.executorEnv.AZURE_STORAGE_CONNECTION_STRING, true",
    "fs.azure.sas.token.provider.type, false",
    "kansas.city, false",
    "fs.s3a.aws.credentials.provider, false",
    "hadoop.security.credential.provider.path, false",
    "fs.s3a.delegation.token.binding, false",
    "fs.s3a.endpoint, false"
  })
  void aKeyTellsWhetherItsValueIsSecret(String key, boolean secret) {
    assertThat(Secrets.redact(Map.of(key, "v"))).containsEntry(key, secret ? "***" : "v");
  }

  @ParameterizedTest
  @CsvSource({
    "s3a://id:pa/ss@bucket/a@b, s3a://***@bucket/a@b",
    "at ftp://me:p@ss@host/x now, at ftp://***@host/x now",
    "jdbc:postgresql://h/d?user=u&password=pw&ssl=1, jdbc:postgresql://h/d?user=u&password=***&ssl=1",
    "https://a/b?sv=1&sig=x%2By%3D&sp=r, https://a/b?sv=1&sig=***&sp=r",
    "k=sig=xy&sv=1, k=sig=***&sv=1",
    "wasb://a/b%3Fsv%3D1%26sig%3Dxy, wasb://a/b%3Fsv%3D1%26sig%3D***",
    "AccountName=a;AccountKey=x+y==, AccountName=a;AccountKey=***",
    "https://a?X-Amz-Credential=c&X-Amz-Signature=s, https://a?X-Amz-Credential=***&X-Amz-Signature=***",
    "https://a?AWSAccessKeyId=c&Expires=1&Signature=s, https://a?AWSAccessKeyId=***&Expires=1&Signature=***",
    "https://a?GoogleAccessId=c&X-Goog-Signature=s, https://a?GoogleAccessId=***&X-Goog-Signature=***",
    "out/sig=7/a&b?config=1, out/sig=7/a&b?config=1",
    "jdbc:sqlserver://h;PWD=pw;a=b, jdbc:sqlserver://h;PWD=***;a=b"
  })
  void urlsLoseTheirCredentials(String text, String safe) {
    assertThat(Secrets.redact(text)).isEqualTo(safe);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"hdfs://nn:8020/mail=a@b.org/token=7", "abfs://box@account/x", "file:///a:b@c"})
  void ordinaryPathsStay(String path) {
    assertThat(Secrets.redact(path)).isEqualTo(path);
  }

  @Test
  void aNameThatSpellsASecretByChanceStaysWhole() {
    Secrets.rememberValue("quill");
    Secrets.rememberValue("pond-17");
    String names = "--dir s3a://quill/a s3a://pond-17/b /data/my-quill/kind=tranquillity quills";

    assertThat(Secrets.redact(names)).isEqualTo(names);
    assertThat(Secrets.redact("key quill, k=quill k%3Dquill \\nquill ada/quill@db /xpond-17x"))
        .isEqualTo("key ***, k=*** k%3D*** \\n*** ada/***@db /x***x");
  }

  @Test
  void rememberedValuesAreMaskedInAnyText() {
    Secrets.rememberArguments(
        List.of(
            "--conf=shop.pin=pin-9041",
            "spark.redaction.regex=shop\\.pin",
            "spark.executor.extraJavaOptions=-Xss1m -DstorePassword=jvm-7733",
            "use.token=true",
            "jdbc:x://h?password=url-5512"));

    assertThat(Secrets.redact("pin-9041, jvm-7733 and url-5512 are true"))
        .isEqualTo("***, *** and *** are true");
  }

  @Test
  void aCommandLineKeepsItsKeys() {
    assertThat(
            Secrets.redactArguments(List.of("--conf", "a.secret=x=y", "--conf=b.token=z", "c=d")))
        .containsExactly("--conf", "a.secret=***", "--conf=b.token=***", "c=d");
  }

  @Test
  void aLoggedRequestLosesItsCredentials() {
    assertThat(Secrets.redactLog("host:h\nx-amz-security-token:abc\n>> \"Authorization: AWS4 k\""))
        .isEqualTo("host:h\nx-amz-security-token:***\n>> \"Authorization: ***\"");
  }
}
