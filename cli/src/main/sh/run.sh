# Starts the driver's JVM. Sourced by a launcher, which has set:
#   classpath   the jars
#   conf        the folder of the default log4j2.properties
#   archives    a folder for class archives, which hold only for these very jars

# Java names files in the locale's encoding, and would turn what that lacks into question marks.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-}}} in
  '' | C | POSIX) export LC_ALL=C.UTF-8 ;;
esac
terminal=false
[ -t 2 ] && [ "${TERM:-dumb}" != dumb ] && terminal=true
logging=${WRITEPATH_CONF_DIR:-$conf}/log4j2.properties
[ -f "$logging" ] || logging=$conf/log4j2.properties

# Replaces this shell with a JVM. The driver mostly waits, so it gets the quick compiler only.
jvm() {
  exec "$java" -XX:+IgnoreUnrecognizedVMOptions -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData \
    --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow \
    -Dslf4j.provider=dev.writepath.logging.DeferredLogging -Dslf4j.internal.verbosity=WARN \
    -Dlog4j2.configurationFile="$logging" -Dlog4j2.shutdownHookEnabled=false \
    -Dio.grpc.netty.shaded.io.netty.transport.noNative=true -Dio.grpc.netty.shaded.io.netty.jfr.enabled=false \
    -Dwritepath.terminal=$terminal -cp "$classpath" "$@"
}

# Runs a small write, and archives the classes that driver and executor loaded (AppCDS). It halves
# their start-up. Where that fails, the empty file $1 stays, and says not to try again.
train() {
  mkdir -p "$archives" && (set -C && : >"$1") && work=$(mktemp -d "$archives/training.XXXXXX") || return 0
  printf 'id,key,day,time,price,weight,flag,note\n1,a,2024-01-01,2024-01-01 10:00:00,1.50,0.5,true,"x, y"\n' >"$work/in.csv"
  (jvm -XX:DumpLoadedClassList="$work/driver.list" dev.writepath.cli.Main write "$work/in.csv" "$work/out" \
    --json --mode append --partition-by key --column-type 'price=DECIMAL(9,2)' --column-type time=TIMESTAMP \
    --conf "spark.executor.extraJavaOptions=\"-XX:DumpLoadedClassList=$work/executor.list\"") &&
    cat "$work"/*.list | sed 's/ id: [0-9]*$//' | awk '!/ source: / && !seen[$0]++' >"$work/classes" &&
    (jvm -Xshare:dump -XX:SharedClassListFile="$work/classes" -XX:SharedArchiveFile="$work/archive") &&
    mv -f "$work/archive" "$1" || :
  rm -rf "$work"
}

archive=
if [ "${WRITEPATH_ARCHIVE:-on}" != off ]; then
  archive=$archives/$(ls -lLi "$(command -v "$java")" | cksum | cut -d' ' -f1).jsa
  [ -e "$archive" ] || train "$archive" >/dev/null 2>&1 </dev/null
  [ -s "$archive" ] || archive=
fi

# shellcheck disable=SC2086 # WRITEPATH_OPTS holds several options.
jvm ${archive:+"-XX:SharedArchiveFile=$archive" '-Xlog:cds*=off' "-Dwritepath.classArchive=$archive"} \
  ${WRITEPATH_OPTS:-} dev.writepath.cli.Main "$@"
