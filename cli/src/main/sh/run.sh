# shellcheck shell=sh disable=SC2015,SC2154
# Starts the driver's JVM. Sourced by a launcher, which has set:
#   classpath   the jars
#   conf        the folder of the default log4j2.properties
#   archives    a folder for class archives, which hold only for these very jars; empty for none

refuse() {
  echo "error: $1 Install Java 17 or later, or point JAVA_HOME at it." >&2
  exit 1
}

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
binary=$(command -v "$java") && [ -x "$binary" ] || refuse "There is no $java."

# What tells this runtime from any other. Its files say it sooner than a JVM could, but a version
# manager's wrapper has none beside it.
runtime=$(readlink -f "$binary" 2>/dev/null) || runtime=$binary
runtime=${runtime%/bin/java}
identity=$({ cat "$runtime/release" && wc -c <"$runtime/lib/modules"; } 2>/dev/null) ||
  identity=$(unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS && "$java" -version 2>&1) ||
  refuse "$java does not start: $identity."
version=${identity#*JAVA_VERSION=\"}
version=${version#* version \"}
version=${version%%\"*}
case $version in
  [1-9] | 1[0-6] | [1-9][!0-9]* | 1[0-6][!0-9]*) refuse "$java is Java $version, which is too old." ;;
esac

# Java names files in the locale's encoding, and would turn what that lacks into question marks.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-}}} in
  '' | C | POSIX) export LC_ALL=C.UTF-8 ;;
esac
# Java tells a full disk or a closed pipe only by the system's words, which must not be translated.
export LANGUAGE=C
# Java itself pays no heed to TMPDIR.
temp=
[ ! -d "${TMPDIR:-}" ] || temp=$TMPDIR
terminal=false
[ -t 2 ] && [ "${TERM:-dumb}" != dumb ] && terminal=true

# The user's folder stands in for ours if it has a logging file in either syntax.
logs=${WRITEPATH_CONF_DIR:-$conf}
[ -z "${WRITEPATH_CONF_DIR:-}" ] || [ -d "$logs" ] ||
  echo "warning: WRITEPATH_CONF_DIR names $logs, which is not a folder." >&2
[ -e "$logs/log4j2.properties" ] || [ -e "$logs/log4j.properties" ] || logs=$conf
logging=$logs/log4j2.properties
[ -e "$logging" ] || logging=$conf/log4j2.properties
logging1=$logs/log4j.properties
[ -e "$logging1" ] || logging1=

# Replaces this shell with a JVM. The driver mostly waits, so it gets the quick compiler only, and
# that only for code that runs many times.
jvm() {
  exec "$java" -XX:+IgnoreUnrecognizedVMOptions -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData \
    -XX:Tier3InvocationThreshold=1500 -XX:Tier3MinInvocationThreshold=600 -XX:Tier3CompileThreshold=10000 \
    --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow \
    -Dslf4j.provider=dev.writepath.logging.DeferredLogging -Dslf4j.internal.verbosity=WARN \
    -Dlog4j2.configurationFile="$logging" -Dlog4j2.shutdownHookEnabled=false \
    ${logging1:+"-Dwritepath.log4j1.configurationFile=$logging1"} \
    -Dio.grpc.netty.shaded.io.netty.transport.noNative=true -Dio.grpc.netty.shaded.io.netty.jfr.enabled=false \
    ${temp:+"-Djava.io.tmpdir=$temp"} -Dwritepath.terminal=$terminal -Dwritepath.umask="$(umask)" -cp "$classpath" "$@"
}

# Runs a write with the arguments after $1, and lists under that name the classes that driver and
# executor load. No store of the user's has a part in it.
rehearse() (
  unset HADOOP_CONF_DIR HADOOP_HOME YARN_CONF_DIR
  lesson=$work/$1
  shift
  jvm -XX:DumpLoadedClassList="$lesson.driver.list" dev.writepath.cli.Main write "$@" \
    --conf "spark.executor.extraJavaOptions=\"-XX:DumpLoadedClassList=$lesson.executor.list\""
)

# Archives the classes of four small writes (AppCDS), which halves the start-up of driver and
# executor. The archive appears by a rename, so nobody sees a part of one.
train() {
  awk 'BEGIN {
    print "id,key,day,time,price,weight,flag,note"
    for (i = 0; i < 1000; i++) printf "%d,a,2024-01-01,2024-01-01 10:00:00,%d.50,%d.5,true,\"x, %d\"\n", i, i, i, i
  }' >"$work/in.csv"
  rehearse declared "$work/in.csv" "$work/parquet" \
    --schema 'id BIGINT, key STRING, day DATE, time TIMESTAMP, price DECIMAL(9,2), weight DOUBLE, flag BOOLEAN, note STRING' &&
    rehearse inferred "$work/in.csv" "$work/json" --format json --json --mode append --partition-by key &&
    rehearse stored "$work/parquet" "$work/csv" --format csv &&
    { rehearse table "$work/json" table:sample.rows --warehouse "$work/lake" --partition-by key || :; } &&
    cat "$work"/*.list | sed 's/ id: [0-9]*$//' | awk '!/ source: / && !seen[$0]++' >"$work/classes" &&
    (jvm -Xshare:dump -XX:SharedClassListFile="$work/classes" -XX:SharedArchiveFile="$work/archive") &&
    chmod go-w "$work/archive" && mv -f "$work/archive" "$archive"
}

is_from_today() {
  [ -n "$(find "$1" -prune -mtime -1 2>/dev/null)" ]
}

# One run trains, and those beside it go without. The lock is a link that names its holder, so that
# of a killed run is taken over. A training that failed is not tried again for a day.
train_if_due() {
  ! is_from_today "$archive.failed" && mkdir -p "$archives" || return 0
  lock=$archive.lock
  if holder=$(readlink "$lock"); then
    [ "$holder" != $$ ] && kill -0 "$holder" && is_from_today "$lock" && return 0
    rm -rf "$lock" "$archive".training.*
  fi
  ln -s $$ "$lock" || return 0
  if [ ! -s "$archive" ] && work=$(mktemp -d "$archive.training.XXXXXX"); then
    [ $terminal = false ] || echo "Preparing a faster start for this Java. This is done once." >&3
    train 3>&- || touch "$archive.failed"
    rm -rf "$work"
  fi
  rm -f "$lock"
}

archive=
if [ -n "$archives" ] && [ "${WRITEPATH_ARCHIVE:-on}" != off ]; then
  key=$(printf %s "$identity" | cksum)
  archive=$archives/${key%% *}.jsa
  # An executor uses an archive and trains none, since its driver may be waiting for it.
  [ -s "$archive" ] || [ "${1:-}" = executor ] || train_if_due 3>&2 >/dev/null 2>&1 </dev/null || :
  [ -s "$archive" ] || archive=
fi

# An executor does the work, so it gets back the optimizing compiler, and a heap to suit its flags.
if [ "${1:-}" = executor ] && tuning=$(shift && jvm dev.writepath.cli.executor.ExecutorJvm "$@" 2>/dev/null </dev/null); then
  tuning="-XX:-UseSerialGC -XX:TieredStopAtLevel=4 $tuning"
else
  tuning=
fi

# shellcheck disable=SC2086 # WRITEPATH_OPTS holds several options.
jvm ${archive:+"-XX:SharedArchiveFile=$archive" '-Xlog:cds*=off' "-Dwritepath.classArchive=$archive"} \
  $tuning ${WRITEPATH_OPTS:-} dev.writepath.cli.Main "$@"
