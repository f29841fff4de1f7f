<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.berth</groupId>
    <artifactId>berth-parent</artifactId>
    <version>1.0.0-SNAPSHOT</version>
  </parent>

  <artifactId>berth-examples</artifactId>
  <name>Berth Examples</name>
  <description>Programs and plugins written against Berth's public API.</description>
  <packaging>pom</packaging>

  <modules>
    <module>rpcmem-plugin</module>
    <module>rpcmem-plugin/lint-pom.xml</module>
    <module>ds-consumer</module>
    <module>module-path</module>
    <module>opencl-kernel</module>
    <module>cuda-kernel</module>
    <module>planned-network</module>
    <module>arrow</module>
    <module>spark</module>
  </modules>
</project>
