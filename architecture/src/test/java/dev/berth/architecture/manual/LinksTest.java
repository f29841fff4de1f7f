package dev.berth.architecture.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LinksTest {
  @Test
  void everyLinkAndExamplePathLeadsSomewhere() throws IOException {
    List<String> broken = new ArrayList<>();
    for (Page page : Page.all()) {
      broken(page).forEach(target -> broken.add(page.file() + ": " + target));
    }

    assertThat(broken).isEmpty();
  }

  @Test
  void aMissingFileHeadingOrExampleIsFound() throws IOException {
    String text = "# A `b`?\n[x](#a-b) [x](#c) [x](pom.xml) [x](none.md) in `examples/none`.";

    assertThat(broken(new Page(Page.README, text)))
        .containsExactly("#c", "none.md", "examples/none");
  }

  private static List<String> broken(Page page) throws IOException {
    List<String> broken = new ArrayList<>();
    for (String link : page.relativeLinks()) {
      if (!leadsSomewhere(page, link)) {
        broken.add(link);
      }
    }
    for (String path : page.examplePaths()) {
      if (!Files.exists(Page.ROOT.resolve(path))) {
        broken.add(path);
      }
    }
    return broken;
  }

  private static boolean leadsSomewhere(Page page, String link) throws IOException {
    int hash = link.indexOf('#');
    if (hash < 0) {
      return Files.exists(page.file().resolveSibling(link));
    }
    String anchor = link.substring(hash + 1);
    if (hash == 0) {
      return page.anchors().contains(anchor);
    }
    Path target = page.file().resolveSibling(link.substring(0, hash));
    return Files.exists(target) && Page.read(target).anchors().contains(anchor);
  }
}
