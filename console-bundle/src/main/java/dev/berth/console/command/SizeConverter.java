package dev.berth.console.command;

import dev.berth.Sizes;
import java.util.Map;
import java.util.Stack;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.TypeConversionException;

/** Reads a size as people type it: {@code 1048576}, {@code 64MiB}, {@code 64m}, {@code 1.5 GB}. */
public final class SizeConverter implements ITypeConverter<Long>, IParameterPreprocessor {
  /** Joins a number and its unit, which the shell passes as two words unless they are quoted. */
  @Override
  public boolean preprocess(
      Stack<String> words, CommandSpec command, ArgSpec size, Map<String, Object> info) {
    if (words.size() > 1
        && words.peek().matches("[\\d.,]+")
        && words.get(words.size() - 2).matches("(?i)([kmgt]i?)?b")) {
      String number = words.pop();
      words.push(number + " " + words.pop());
    }
    return false;
  }

  @Override
  public Long convert(String text) {
    try {
      return Sizes.parse(text);
    } catch (IllegalArgumentException e) {
      throw new TypeConversionException(String.valueOf(e.getMessage()));
    }
  }
}
