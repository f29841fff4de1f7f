package dev.berth.launcher.session;

import java.io.PrintStream;
import java.nio.file.Path;

/**
 * The user's end of a session.
 *
 * @param directory what relative file names start from
 * @param out standard output
 * @param err standard error
 * @param terminal whether standard error is a terminal
 * @param debug whether failures show their stack traces
 */
public record Client(
    Path directory, PrintStream out, PrintStream err, boolean terminal, boolean debug) {}
