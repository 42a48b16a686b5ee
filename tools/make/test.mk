# The Criterion suites. Every .c file under tests/ joins one program, but for the folders that
# hold programs of their own.

TEST_PROGRAM := $(BUILD)/drawlane-tests
TEST_PROGRAM_FOLDERS := tests/bench tests/fuzz tests/threads tests/rejected
TEST_SOURCES := $(filter-out $(addsuffix /%,$(TEST_PROGRAM_FOLDERS)),$(call files_in,tests,*.c))

$(TEST_PROGRAM): $(call objects_of,$(TEST_SOURCES)) $(LIBRARY)
	@echo "LD $@"
	@$(CC) $(ALL_LDFLAGS) $^ $(LIBS) $(call package_libs,criterion) -o $@

# Without abort_on_error, Criterion passes a test that leaks.
.PHONY: test sanitize
test: $(TEST_PROGRAM)
	@mkdir -p $(BUILD)/scratch
	@ASAN_OPTIONS=abort_on_error=1 UBSAN_OPTIONS=print_stacktrace=1 DRAWLANE_TEST_BUILD=$(BUILD) \
	    $(TEST_PROGRAM) $(ARGS)

sanitize: | $(GENERATED_HEADERS)
	@$(MAKE) SANITIZE=address,undefined test
