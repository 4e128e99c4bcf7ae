package dev.writepath.lab.report;

/** A page, and the Content-Security-Policy under which it runs. */
public record ServedPage(String html, String policy) {}
