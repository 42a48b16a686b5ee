# libFuzzer targets for the parsers.
