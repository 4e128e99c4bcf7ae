/** The driver's gRPC server, with its token check and TLS. Start at {@link DriverServer}. */
@NullMarked
package dev.writepath.driver.cluster.server;

import org.jspecify.annotations.NullMarked;
