package dev.berth.console.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.Allocator;
import dev.berth.Buffer;
import dev.berth.Pool;
import dev.berth.console.ConsoleFixture;
import dev.berth.console.command.MemCommand;
import dev.berth.console.command.Syntax;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class CatalogTest extends ConsoleFixture {
  private Stream<CommandLine> withSubcommands(Class<? extends MemCommand> command) {
    CommandLine line =
        Syntax.of(command, folder)
            .registerConverter(Buffer.class, _ -> null)
            .registerConverter(Pool.class, _ -> null);
    return Stream.concat(Stream.of(line), line.getSubcommands().values().stream());
  }

  @Test
  void everyCommandHasExamplesThatParse() {
    for (var command : Catalog.all()) {
      for (CommandLine line : withSubcommands(command).toList()) {
        String[] examples = line.getCommandSpec().usageMessage().footer();
        assertThat(examples).as(line.getCommandName()).isNotEmpty();
        for (String example : examples) {
          List<String> words =
              Pattern.compile("'[^']*'|\\S+")
                  .matcher(example.replaceFirst("^\\w+ = ", ""))
                  .results()
                  .map(word -> word.group().replace("'", ""))
                  .toList();
          assertThat(words.getFirst()).isEqualTo(Catalog.name(command));
          withSubcommands(command)
              .findFirst()
              .orElseThrow()
              .parseArgs(words.subList(1, words.size()).toArray(String[]::new));
        }
      }
    }
  }

  @Test
  void theManualNamesEveryCommandAndOption() throws IOException {
    String manual = Files.readString(Path.of("../docs/commands.md"));

    for (CommandLine line : Catalog.all().stream().flatMap(this::withSubcommands).toList()) {
      assertThat(manual).contains("`" + line.getCommandSpec().qualifiedName());
      line.getCommandSpec()
          .options()
          .forEach(option -> assertThat(manual).contains(option.longestName()));
    }
  }

  @Test
  void aSizeAndItsUnitNeedNoQuotes() {
    assertThat(run("limit default 1.5 GB --json")).contains("\"limitBytes\":1500000000");
    run("pool create p --limit 2 MiB --max-reserved=1 GiB");
    assertThat(manager.pool("p").stats().limit()).isEqualTo(2 * MIB);
    assertThat(manager.pool("p").stats().maxReserved()).isEqualTo(1024 * MIB);
  }

  @Test
  void usageErrorsAvoidTheParsersOwnTerms() {
    assertThat(fail(2, "pool list")).startsWith("Unexpected argument: 'list'");
    assertThat(fail(2, "top -n many")).contains("'many' is not a whole number");
    assertThat(fail(2, "pool create p --option spill")).startsWith("Value for option '--option'");
  }

  @Test
  void helpListsTheCommandsAndExplainsEach() {
    assertThat(run("help")).contains(Catalog.all().stream().map(Catalog::name).toList());
    assertThat(run("help pool create"))
        .contains("--max-reserved", "Examples:\n  pool create")
        .isEqualTo(run("pool create --help"));
    assertThat(fail(2, "help nothing")).contains("nothing");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          alloc 1m --po                      | --pool
          alloc 1m --pool _                  | default
          pool cl                            | clear close
          pool create p --strategy ex        | expandable
          pool create p --device cpu:0,sp    | cpu:0,spare:0
          move _                             | default
          move --json default _              | cpu:0 spare:0
          limit default/                     | default/tenant
          help dev                           | devices
          replay tr                          | traces/
          replay traces/                     | traces/a.csv
          """)
  void completionOffersWhatFitsAtThatPlace(String line, String expected) throws IOException {
    pool.child("tenant", Allocator.UNLIMITED).allocate(1);
    Files.createFile(Files.createDirectory(folder.resolve("traces")).resolve("a.csv"));

    List<String> offered =
        new Completer(invocation()).complete(List.of(line.replace("_", "").split(" ", -1)));

    assertThat(String.join(" ", offered)).isEqualTo(expected);
  }
}
