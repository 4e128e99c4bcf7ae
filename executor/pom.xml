<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.writepath</groupId>
    <artifactId>writepath-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>writepath-executor</artifactId>
  <description>The process that runs tasks.</description>

  <dependencies>
    <dependency>
      <groupId>dev.writepath</groupId>
      <artifactId>writepath-formats</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.writepath</groupId>
      <artifactId>writepath-proto</artifactId>
    </dependency>
    <dependency>
      <groupId>io.grpc</groupId>
      <artifactId>grpc-netty-shaded</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.logging.log4j</groupId>
      <artifactId>log4j-slf4j2-impl</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
