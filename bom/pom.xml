<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, whose managed versions of other libraries would reach every importer. -->
  <groupId>dev.berth</groupId>
  <artifactId>berth-bom</artifactId>
  <version>1.0.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <name>Berth BOM</name>
  <description>The versions of Berth's artifacts that belong together.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
    </license>
  </licenses>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.berth</groupId>
        <artifactId>berth-api</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.berth</groupId>
        <artifactId>berth-arrow</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.berth</groupId>
        <artifactId>berth-console</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.berth</groupId>
        <artifactId>berth-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.berth</groupId>
        <artifactId>berth-cpu</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.berth</groupId>
        <artifactId>berth-cuda</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.berth</groupId>
        <artifactId>berth-jcuda</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.berth</groupId>
        <artifactId>berth-lwjgl</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.berth</groupId>
        <artifactId>berth-opencl</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.berth</groupId>
        <artifactId>berth-planner</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.berth</groupId>
        <artifactId>berth-pools</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.berth</groupId>
        <artifactId>berth-spark</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.berth</groupId>
        <artifactId>berth-tck</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.berth</groupId>
        <artifactId>berth-trace</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>
</project>
