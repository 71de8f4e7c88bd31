# make           the native binary and the npm package
# make rust      target/release/burnish
# make npm       the package in npm/, ready to pack. WASM_PROFILE=wasm-quick builds a slower module in less time
# make test-npm  build the package, and test it against the native command
# make installs  install the crate as a user would, from its path and from git, and try it
# make publish   build both, and publish the package to npm

VERSION := $(shell sed -n 's/^version = "\(.*\)"$$/\1/p' Cargo.toml)
TARGET_DIR := $(or $(CARGO_TARGET_DIR),target)
WASM_PROFILE := wasm
# The native command that the package is compared with.
BURNISH ?= $(TARGET_DIR)/debug/burnish

.PHONY: all rust wasm npm test-npm installs publish clean

all: rust npm

rust:
	cargo build --locked --release --bin burnish

wasm:
	npm/wasm-cargo.sh build --locked --package burnish-wasm --target wasm32-unknown-unknown --profile $(WASM_PROFILE)

npm: wasm node_modules npm/package.json npm/src/version.ts
	rm -rf npm/dist
	npx --no -- tsc --project npm
	chmod +x npm/dist/cli.js
	cp "$(TARGET_DIR)/wasm32-unknown-unknown/$(WASM_PROFILE)/burnish_wasm.wasm" npm/dist/burnish.wasm
	chmod -x npm/dist/burnish.wasm
	cp LICENSE npm/LICENSE

# The second line runs the native command's own tests on the package's command.
test-npm: npm
	BURNISH_UNDER_TEST="$(CURDIR)/npm/dist/cli.js" cargo test --test command
	BURNISH="$(BURNISH)" node --test npm/test/*.test.mjs

installs:
	.ci/installs

# Whatever WASM_PROFILE says, only the optimized module is published.
publish: rust
	$(MAKE) npm WASM_PROFILE=wasm
	cd npm && npm publish

node_modules: package.json package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
	touch $@

npm/package.json: npm/package.tpl.json Cargo.toml
	sed 's/@VERSION@/$(VERSION)/' $< > $@

npm/src/version.ts: Cargo.toml
	echo 'export const version: string = "$(VERSION)";' > $@

clean:
	cargo clean
	rm -rf npm/dist npm/package.json npm/src/version.ts npm/LICENSE
