package dev.berth.launcher.remote;

import dev.berth.launcher.session.Client;
import dev.berth.launcher.session.Session;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.ConnectException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import jdk.net.ExtendedSocketOptions;

/** Gives sessions to the processes of this user that connect to a Unix socket. */
public final class Server implements AutoCloseable {
  private static final System.Logger LOG = System.getLogger(Server.class.getName());

  // The bits of a mode that give the type of a file, and their value for a socket.
  private static final int FILE_TYPE = 0xF000;
  private static final int SOCKET_TYPE = 0xC000;

  private final Path socket;
  private final ServerSocketChannel listener;
  private final UserPrincipal owner;
  private final Function<Client, Session> sessions;

  private Server(Path socket, ServerSocketChannel listener, Function<Client, Session> sessions)
      throws IOException {
    this.socket = socket;
    this.listener = listener;
    this.owner = Files.getOwner(socket);
    this.sessions = sessions;
  }

  /**
   * Starts to listen. The socket of a server that was killed is replaced, and nothing else is.
   *
   * @throws IllegalArgumentException if the path cannot be used
   */
  public static Server listen(Path socket, Function<Client, Session> sessions) throws IOException {
    if (!socket.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      throw new IllegalArgumentException("serve needs Unix file permissions to guard its socket");
    }
    ServerSocketChannel listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    try {
      removeIfStale(socket);
      bind(listener, socket);
    } catch (IOException e) {
      listener.close();
      throw new IllegalArgumentException(socket + ": cannot serve here: " + e.getMessage(), e);
    }
    Server server = new Server(socket, listener, sessions);
    Thread.ofPlatform().name("berth-server").daemon().start(server::accept);
    return server;
  }

  /**
   * Scripts wait for the socket to appear, so it gets its name once it is private and listening.
   */
  private static void bind(ServerSocketChannel listener, Path socket) throws IOException {
    Path draft = socket.resolveSibling("." + Long.toString(ProcessHandle.current().pid(), 36));
    removeIfStale(draft);
    listener.bind(UnixDomainSocketAddress.of(draft));
    try {
      Files.setPosixFilePermissions(draft, PosixFilePermissions.fromString("rw-------"));
      Files.move(draft, socket);
    } finally {
      Files.deleteIfExists(draft);
    }
    try {
      SocketChannel.open(UnixDomainSocketAddress.of(socket)).close();
    } catch (IOException tooLong) {
      Files.delete(socket);
      throw tooLong;
    }
  }

  private static void removeIfStale(Path socket) throws IOException {
    if (!Files.exists(socket, LinkOption.NOFOLLOW_LINKS)) {
      return;
    }
    int mode = (Integer) Files.getAttribute(socket, "unix:mode", LinkOption.NOFOLLOW_LINKS);
    if ((mode & FILE_TYPE) != SOCKET_TYPE) {
      throw new IOException("it exists and is not a socket");
    }
    try {
      SocketChannel.open(UnixDomainSocketAddress.of(socket)).close();
    } catch (ConnectException _) {
      Files.delete(socket);
      return;
    }
    throw new IOException("another process is serving there");
  }

  private void accept() {
    while (listener.isOpen()) {
      try {
        SocketChannel channel = listener.accept();
        Thread.ofPlatform().name("berth-client").daemon().start(() -> serve(channel));
      } catch (IOException e) {
        if (listener.isOpen()) {
          LOG.log(Level.WARNING, "cannot accept a client", e);
          LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1));
        }
      }
    }
  }

  private void serve(SocketChannel channel) {
    try (Wire wire = new Wire(channel)) {
      // The file's permissions leave a gap between binding and setting them, which this closes.
      UserPrincipal user = channel.getOption(ExtendedSocketOptions.SO_PEERCRED).user();
      if (user.equals(owner)) {
        new Connection(wire).serve(sessions);
      } else {
        LOG.log(Level.WARNING, "refused a connection from " + user.getName());
      }
    } catch (IOException e) {
      LOG.log(Level.DEBUG, "a client left: " + e);
    }
  }

  /** Stops listening and removes the socket. */
  @Override
  public void close() throws IOException {
    Files.deleteIfExists(socket);
    listener.close();
  }
}
