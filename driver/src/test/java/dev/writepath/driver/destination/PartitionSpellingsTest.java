package dev.writepath.driver.destination;

import static org.assertj.core.api.Assertions.assertThat;

import dev.writepath.data.StructType;
import dev.writepath.job.Locations;
import dev.writepath.store.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.time.ZoneOffset;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** These folders get deleted, so each row also says which must not be. */
class PartitionSpellingsTest {
  @TempDir java.nio.file.Path folder;

  @ParameterizedTest(name = "{0}: {1} among {2} replaces {3}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          p DOUBLE            | p=2.0                 | p=2;p=2.0;p=2.00;p=2.5;p=20       | p=2;p=2.00
          p INT               | p=2                   | p=2.0;p=2.5                       | p=2.0
          p INT               | p=1                   | p=01;p=10                         | p=01
          p INT               | p=7                   | p=007;p=A1                        |
          p DOUBLE            | p=0.0                 | p=-0.0;p=0                        | p=0
          p BIGINT            | p=9007199254740992    | p=9007199254740993                |
          p STRING            | p=1.1                 | p=1.10;p=01.1                     |
          p STRING            | p=New York            | p=New%20York;p=New+York;p=new york | p=New%20York
          p STRING            | p=é                   | p=%C3%A9;p=e                      | p=%C3%A9
          p STRING            | p=a%2520b             | p=a%20b;p=a b                     |
          p STRING            | p=a%3Ab               | p=a%3ab;q=a%3Ab                   | p=a%3ab
          p STRING            | p=a                   | P=a;P=b                           | P=a
          p STRING            | p=__HIVE_DEFAULT_PARTITION__ | p=;p=null                  | p=
          p BOOLEAN           | p=true                | p=True;p=False                    | p=True
          p TIMESTAMP_NTZ     | p=2024-03-01 10%3A00%3A00 | p=2024-03-01%2010%3A00%3A00.000;p=2024-03-01 | p=2024-03-01%2010%3A00%3A00.000
          a DOUBLE, b STRING  | a=1.0/b=x y           | a=1/b=x%20y;a=1/b=z;a=1.0/b=x%20y;a=2/b=x y | a=1/b=x%20y;a=1.0/b=x%20y
          """)
  void onlyOtherSpellingsOfAWrittenValueAreFound(
      String columns, String written, String existing, String expected) throws IOException {
    for (String partition : existing.split(";", -1)) {
      Files.createDirectories(folder.resolve(partition));
    }
    Configuration conf = new Configuration(false);
    Stores.configure(conf);
    Path root = Locations.qualify(folder.toString(), conf);
    PartitionSpellings spellings =
        new PartitionSpellings(
            root.getFileSystem(conf), root, StructType.parse(columns), ZoneOffset.UTC);

    assertThat(spellings.otherFolders(Set.of(written)))
        .map(path -> Locations.show(path).substring(folder.toString().length() + 1))
        .containsExactlyInAnyOrder(expected == null ? new String[0] : expected.split(";", -1));
  }
}
