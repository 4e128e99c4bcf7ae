package dev.writepath.store;

import java.io.File;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * Logs this process in to a secure cluster. Hadoop keeps one identity per JVM, and would look for
 * its security settings on the class path only.
 */
public final class Kerberos {
  private static boolean loggedIn;

  private Kerberos() {}

  /** Uses Spark's keytab settings if there are any, and otherwise leaves it to the ticket cache. */
  public static synchronized void logInIfRequired(Configuration conf) throws IOException {
    if (loggedIn
        || !"kerberos".equalsIgnoreCase(conf.getTrimmed("hadoop.security.authentication"))) {
      return;
    }
    SecurityUtil.setConfiguration(conf);
    try {
      UserGroupInformation.setConfiguration(conf);
    } catch (IllegalArgumentException e) {
      throw new IOException("Kerberos is not set up on this machine", e);
    }
    String principal = conf.getTrimmed("spark.kerberos.principal", "");
    String keytab = conf.getTrimmed("spark.kerberos.keytab", "");
    if (principal.isEmpty() != keytab.isEmpty()) {
      throw new IOException("spark.kerberos.principal and spark.kerberos.keytab need each other");
    }
    // A YARN container has the driver's delegation tokens, and seldom its keytab.
    boolean delegated =
        System.getenv(UserGroupInformation.HADOOP_TOKEN_FILE_LOCATION) != null
            && !new File(keytab).canRead();
    if (!keytab.isEmpty() && !delegated) {
      UserGroupInformation.loginUserFromKeytab(principal, keytab);
    } else if (!UserGroupInformation.getLoginUser().hasKerberosCredentials()) {
      // Merely discovering its file systems makes Hadoop log in, as the operating system's user.
      UserGroupInformation.loginUserFromSubject(null);
    }
    loggedIn = true;
  }
}
