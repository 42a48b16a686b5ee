# The Criterion suites. Every .c file under tests/ joins one program, but for the folders that
# hold programs of their own.

TEST_PROGRAM := $(BUILD)/drawlane-tests
TEST_PROGRAM_FOLDERS := tests/bench tests/fuzz tests/threads tests/rejected tests/sanitizers \
    tests/install tests/release
TEST_SOURCES := $(filter-out $(addsuffix /%,$(TEST_PROGRAM_FOLDERS)) $(SKIPPED_SOURCES),\
    $(call files_in,tests,*.c))

# tests/faults stands in for the drivers, through the dlsym that the backends find them with.
$(TEST_PROGRAM): $(call objects_of,$(TEST_SOURCES)) $(ADDON_LIBRARIES) $(LIBRARY)
	@echo "LD $@"
	@$(CC) $(ALL_LDFLAGS) -Wl,--wrap=dlsym $^ $(ADDON_LIBS) $(LIBS) \
	    $(call package_libs,criterion libpng libjpeg) -o $@

ifneq ($(findstring address,$(SANITIZE)),)
$(TEST_PROGRAM) $(DEMO_PROGRAM) $(EXAMPLE_PROGRAMS): $(call objects_of,tests/sanitizers/drivers.c)
endif

# The whole archive and no other library, which shows that the store needs only libc and pthreads.
THREADS_PROGRAM := $(BUILD)/drawlane-thread-tests
$(THREADS_PROGRAM): $(call objects_of,tests/threads/determinism.c) $(ECS_LIBRARY)
	@echo "LD $@"
	@$(CC) $(ALL_LDFLAGS) $< -Wl,--whole-archive $(ECS_LIBRARY) -Wl,--no-whole-archive -o $@

LOADING_PROGRAM := $(BUILD)/drawlane-loading-tests
$(LOADING_PROGRAM): $(call objects_of,tests/threads/loading.c $(ASSET_SOURCES))
	@echo "LD $@"
	@$(CC) $(ALL_LDFLAGS) $^ $(LIBS) -o $@

FRAMES_PROGRAM := $(BUILD)/drawlane-frame-tests
$(FRAMES_PROGRAM): $(call objects_of,tests/threads/frames.c tests/support/swarm.c) $(LIBRARY)
	@echo "LD $@"
	@$(CC) $(ALL_LDFLAGS) $^ $(LIBS) -o $@

PHYSICS_PROGRAM := $(if $(filter physics,$(ADDONS)),$(BUILD)/drawlane-physics-tests)
$(BUILD)/drawlane-physics-tests: $(call objects_of,tests/threads/physics.c) \
    $(BUILD)/libdrawlane-physics.a $(LIBRARY)
	@echo "LD $@"
	@$(CC) $(ALL_LDFLAGS) $^ $(ADDON_LIBS) $(LIBS) -o $@

.PHONY: test test-threads test-rejected sanitize sanitize-threads

# ThreadSanitizer before gcc 14 cannot start under the address randomisation of newer kernels.
THREADS_PREFIX := $(if $(filter thread,$(SANITIZE)),$$(setarch -R true 2>/dev/null && echo setarch -R))
test-threads: $(THREADS_PROGRAM) $(LOADING_PROGRAM) $(FRAMES_PROGRAM) $(PHYSICS_PROGRAM)
	@$(if $(PHYSICS_PROGRAM),$(THREADS_PREFIX) $(PHYSICS_PROGRAM))
	@$(THREADS_PREFIX) $(FRAMES_PROGRAM)
	@$(THREADS_PREFIX) $(THREADS_PROGRAM)
	@mkdir -p $(BUILD)/scratch/threads
	@$(THREADS_PREFIX) $(LOADING_PROGRAM) $(BUILD)/scratch/threads

test-rejected:
	@tests/rejected/check $(CC) $(LANGUAGE_FLAGS) -Iinclude

# Without abort_on_error, Criterion passes a test that leaks. The leak checker misreads the
# thread-local blocks of loaded drivers, and crashes, where it intercepts their allocation.
# With the default quarantine of 256 MB, each test that starts a driver spends its time on page faults.
test: $(TEST_PROGRAM) $(DEMO_PROGRAM) $(EXAMPLE_PROGRAMS) test-threads test-rejected
	@mkdir -p $(BUILD)/scratch
	@ASAN_OPTIONS=abort_on_error=1:intercept_tls_get_addr=0:quarantine_size_mb=32 \
	    UBSAN_OPTIONS=print_stacktrace=1 \
	    LSAN_OPTIONS=print_suppressions=0 DRAWLANE_TEST_BUILD=$(BUILD) \
	    $(TEST_PROGRAM) $(ARGS)

sanitize: | $(GENERATED_HEADERS)
	@$(MAKE) SANITIZE=address,undefined test

sanitize-threads: | $(GENERATED_HEADERS)
	@$(MAKE) SANITIZE=thread test-threads
