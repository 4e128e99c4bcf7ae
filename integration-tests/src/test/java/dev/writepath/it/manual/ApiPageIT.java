package dev.writepath.it.manual;

import static com.tngtech.archunit.core.domain.JavaModifier.PROTECTED;
import static com.tngtech.archunit.core.domain.JavaModifier.PUBLIC;
import static com.tngtech.archunit.core.domain.JavaModifier.SYNTHETIC;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaType;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import dev.writepath.it.support.Page;
import dev.writepath.it.support.Product;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A program that keeps to the listed API never needs a type of ours that is not listed. */
class ApiPageIT {
  private final Page page = Page.of("docs/java-api.md").section("What is API");

  /** Classes and packages. One that ends in {@code .*} has its sub-packages too. */
  private final List<String> listed = page.find("`(dev\\.writepath\\.[\\w.*]+)`");

  private final List<String> exceptedMethods = page.find("`(\\w+\\.\\w+)\\(\\)` is not API");

  @Test
  void eachListedNameHasAPublicClass() {
    assertThat(listed)
        .isNotEmpty()
        .allMatch(name -> publicClasses().anyMatch(type -> covers(name, type)));
  }

  @Test
  void eachTypeInASignatureIsListed() {
    Map<String, String> unlistedAndItsUser = new TreeMap<>();
    for (JavaClass type : publicClasses().filter(this::isListed).toList()) {
      typesInSignatures(type)
          .filter(needed -> needed.getName().startsWith("dev.writepath.") && !isListed(needed))
          .forEach(needed -> unlistedAndItsUser.put(needed.getName(), type.getName()));
    }

    assertThat(unlistedAndItsUser).isEmpty();
  }

  private boolean isListed(JavaClass type) {
    return listed.stream().anyMatch(name -> covers(name, type));
  }

  private static boolean covers(String name, JavaClass type) {
    return name.endsWith(".*")
        ? type.getName().startsWith(name.replace("*", ""))
        : name.equals(type.getPackageName())
            || name.equals(type.getName().replaceFirst("\\$.*", ""));
  }

  private static Stream<JavaClass> publicClasses() {
    return Product.CLASSES.stream().filter(ApiPageIT::isReachable);
  }

  private static boolean isReachable(JavaClass type) {
    return isVisible(type) && type.getEnclosingClass().map(ApiPageIT::isReachable).orElse(true);
  }

  private static boolean isVisible(HasModifiers element) {
    return !Collections.disjoint(element.getModifiers(), Set.of(PUBLIC, PROTECTED))
        && !element.getModifiers().contains(SYNTHETIC);
  }

  private Stream<JavaClass> typesInSignatures(JavaClass type) {
    Stream<JavaClass> ofSupertypes =
        Stream.concat(type.getSuperclass().stream(), type.getInterfaces().stream())
            .map(JavaType::getAllInvolvedRawTypes)
            .flatMap(Set::stream);
    Stream<JavaClass> ofMembers =
        type.getMembers().stream()
            .filter(ApiPageIT::isVisible)
            .filter(
                member -> !exceptedMethods.contains(type.getSimpleName() + "." + member.getName()))
            .flatMap(member -> member.getAllInvolvedRawTypes().stream());
    Stream<JavaClass> thrown =
        type.getCodeUnits().stream()
            .filter(ApiPageIT::isVisible)
            .flatMap(method -> method.getExceptionTypes().stream());
    return Stream.concat(ofSupertypes, Stream.concat(ofMembers, thrown));
  }
}
