# For GNU Make. List $(UNRECURSE_DIR)/NAME.o in place of NAME.o, and it is compiled from a rewritten
# copy of NAME.c. A cycle that stays recursive gets a warning; errors stop the build.
UNRECURSE ?= unrecurse
UNRECURSE_DIR ?= unrecursed
UNRECURSE_FLAGS ?=

unrecurse_goal := $(.DEFAULT_GOAL)

.PRECIOUS: $(UNRECURSE_DIR)/%.c
$(UNRECURSE_DIR)/%.c: %.c
	CC='$(CC)' $(UNRECURSE) rewrite $< -o $@ --depfile $(@:.c=.d) --line-directives \
		$(UNRECURSE_FLAGS) -- $(CPPFLAGS) $(CFLAGS) || test $$? = 1

# -iquote finds the headers that lie beside the original.
$(UNRECURSE_DIR)/%.o: $(UNRECURSE_DIR)/%.c
	$(CC) -iquote $(*D) $(CPPFLAGS) $(CFLAGS) -c $< -o $@

-include $(shell find $(UNRECURSE_DIR) -name '*.d' 2>/dev/null)

.DEFAULT_GOAL := $(unrecurse_goal)
