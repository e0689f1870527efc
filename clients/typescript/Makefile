BIN := node_modules/.bin
INSTALLED := node_modules/.package-lock.json

.PHONY: build generate check-generated lint format test

build: $(INSTALLED)  ## Compile into dist/.
	rm -rf dist
	$(BIN)/tsc

generate: $(INSTALLED)  ## Rebuild src/gen from the protos.
	node scripts/generate.js

check-generated: $(INSTALLED)  ## Fail if src/gen is stale.
	node scripts/generate.js --check

lint: $(INSTALLED)  ## Check style and types.
	$(BIN)/biome check --error-on-warnings
	$(BIN)/tsc --noEmit

format: $(INSTALLED)  ## Rewrite the code in the house style.
	$(BIN)/biome check --write

test: build  ## Run the tests. They need Chromium on PATH, or named in CHROMIUM.
	node --test --test-concurrency=2 --test-reporter=spec dist/tests/*.test.js

$(INSTALLED): package.json package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
	@touch $@
