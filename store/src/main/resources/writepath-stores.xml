<?xml version="1.0"?>
<!-- The schemes that the HDFS client declares as services. See dev.writepath.store.Schemes. -->
<configuration>
  <property>
    <name>fs.hdfs.impl</name>
    <value>org.apache.hadoop.hdfs.DistributedFileSystem</value>
  </property>
  <property>
    <name>fs.webhdfs.impl</name>
    <value>org.apache.hadoop.hdfs.web.WebHdfsFileSystem</value>
  </property>
  <property>
    <name>fs.swebhdfs.impl</name>
    <value>org.apache.hadoop.hdfs.web.SWebHdfsFileSystem</value>
  </property>
</configuration>
