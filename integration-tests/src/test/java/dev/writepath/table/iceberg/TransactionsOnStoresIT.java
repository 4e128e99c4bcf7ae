package dev.writepath.table.iceberg;

import dev.writepath.it.stores.TestStore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Nested;

/** The transaction contracts, with the tables on HDFS and on S3. */
class TransactionsOnStoresIT {
  /** The other contracts share the catalog with stock Iceberg, which needs a database. */
  abstract static class Races extends ConcurrencyContract {
    static IntStream seeds() {
      return IntStream.range(0, 4);
    }

    @Override
    boolean usesPointerLog() {
      return true;
    }
  }

  @Nested
  class PromisesOnHdfs extends TransactionContract {
    @Override
    WarehouseFiles newWarehouse() {
      return StoreWarehouse.on(TestStore.hdfs());
    }
  }

  @Nested
  class FaultsOnHdfs extends CommitFailureContract {
    @Override
    WarehouseFiles newWarehouse() {
      return StoreWarehouse.on(TestStore.hdfs());
    }
  }

  @Nested
  class RacesOnHdfs extends Races {
    @Override
    WarehouseFiles newWarehouse() {
      return StoreWarehouse.on(TestStore.hdfs());
    }
  }

  @Nested
  class PromisesOnS3 extends TransactionContract {
    @Override
    WarehouseFiles newWarehouse() {
      return StoreWarehouse.on(TestStore.s3());
    }
  }

  @Nested
  class FaultsOnS3 extends CommitFailureContract {
    @Override
    WarehouseFiles newWarehouse() {
      return StoreWarehouse.on(TestStore.s3());
    }
  }

  @Nested
  class RacesOnS3 extends Races {
    @Override
    WarehouseFiles newWarehouse() {
      return StoreWarehouse.on(TestStore.s3());
    }
  }
}
