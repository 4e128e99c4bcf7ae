package dev.writepath.event;

/** Something a write does. One name serves as metric, fault point and label. */
public enum Step {
  DELETE_WITH_JOB(Layer.PROTOCOL, "deleteWithJob"),
  SETUP_JOB(Layer.PROTOCOL, "setupJob"),
  SETUP_TASK(Layer.PROTOCOL, "setupTask"),
  NEW_TASK_TEMP_FILE(Layer.PROTOCOL, "newTaskTempFile"),
  NEW_TASK_TEMP_FILE_ABS_PATH(Layer.PROTOCOL, "newTaskTempFileAbsPath"),
  COMMIT_TASK(Layer.PROTOCOL, "commitTask"),
  ABORT_TASK(Layer.PROTOCOL, "abortTask"),
  ON_TASK_COMMIT(Layer.PROTOCOL, "onTaskCommit"),
  COMMIT_JOB(Layer.PROTOCOL, "commitJob"),
  ABORT_JOB(Layer.PROTOCOL, "abortJob"),
  BEGIN_TRANSACTION(Layer.PROTOCOL, "beginTransaction"),
  COMMIT_TRANSACTION(Layer.PROTOCOL, "commitTransaction"),
  ABORT_TRANSACTION(Layer.PROTOCOL, "abortTransaction"),

  CREATE(Layer.STORE, "create"),
  OPEN(Layer.STORE, "open"),
  STAT(Layer.STORE, "stat"),
  LIST(Layer.STORE, "list"),
  MKDIRS(Layer.STORE, "mkdirs"),
  RENAME(Layer.STORE, "rename"),
  PUT_IF_ABSENT(Layer.STORE, "putIfAbsent"),
  DELETE(Layer.STORE, "delete"),
  /** Makes the bytes of a file survive a power cut, or the entries of a folder. */
  SYNC(Layer.STORE, "sync"),
  /** Begins a multipart upload to S3, which no reader sees. */
  START_UPLOAD(Layer.STORE, "startUpload"),
  /** An S3A committer publishes the file {@code path}. */
  COMPLETE_UPLOAD(Layer.STORE, "completeUpload"),
  LIST_UPLOADS(Layer.STORE, "listUploads"),
  ABORT_UPLOAD(Layer.STORE, "abortUpload"),
  /** Asks a catalog's database for a table's metadata file. Its {@code path} names the table. */
  LOAD_POINTER(Layer.STORE, "loadPointer"),
  /** The one database transaction that commits all the tables that its {@code path} names. */
  SWAP_POINTERS(Layer.STORE, "swapPointers"),
  /** Waits for the lock on a table's row, to outlast a swap whose reply was lost. */
  LOCK_POINTER(Layer.STORE, "lockPointer"),

  /** An executor runs one attempt, from its launch to the result that it is about to send. */
  RUN_TASK(Layer.CLUSTER, "runTask"),
  /** An attempt asks the driver whether it may commit, and waits. */
  CAN_COMMIT(Layer.CLUSTER, "canCommit"),
  EXECUTOR_REGISTERED(Layer.CLUSTER, "executorRegistered"),
  EXECUTOR_LOST(Layer.CLUSTER, "executorLost"),
  LAUNCH_TASK(Layer.CLUSTER, "launchTask"),
  GRANT_COMMIT(Layer.CLUSTER, "grantCommit"),
  DENY_COMMIT(Layer.CLUSTER, "denyCommit"),
  KILL_TASK(Layer.CLUSTER, "killTask"),
  TASK_SUCCEEDED(Layer.CLUSTER, "taskSucceeded"),
  TASK_FAILED(Layer.CLUSTER, "taskFailed"),

  /** The driver knows how much there is to do: arguments {@code tasks} and {@code inputBytes}. */
  JOB_PLANNED(Layer.NOTICE, "jobPlanned"),
  /** The job has read {@code rows} and {@code inputBytes} so far, and finished {@code tasks}. */
  PROGRESS(Layer.NOTICE, "progress"),
  /** An attempt has completed the data file {@code path}, with {@code rows} in it. */
  CLOSE_FILE(Layer.NOTICE, "closeFile"),
  /** A process that is being measured has never held more memory than {@code bytes}. */
  PEAK_MEMORY(Layer.NOTICE, "peakMemory"),
  /** Something the user should know, in the argument {@code message}. */
  NOTE(Layer.NOTICE, "note"),
  /** Something the user may want to change, in the argument {@code message}. */
  WARNING(Layer.NOTICE, "warning");

  /** Who is being spoken to. */
  public enum Layer {
    /** A method of the commit protocol, or of a transaction. */
    PROTOCOL,
    /** A request to a file system, or to a catalog's database. */
    STORE,
    /** Driver and executors, among themselves. */
    CLUSTER,
    /** The user. */
    NOTICE
  }

  private final Layer layer;
  private final String label;

  Step(Layer layer, String label) {
    this.layer = layer;
    this.label = label;
  }

  public Layer layer() {
    return layer;
  }

  /** The name that people see. For a protocol step it is the method's. */
  public String label() {
    return label;
  }
}
