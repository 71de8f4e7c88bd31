# make           the native binary and the npm packages
# make rust      target/release/burnish
# make npm       the package in npm/ and this platform's in npm/native/, ready to pack. WASM_PROFILE=wasm-quick builds
#                slower ones in less time
# make test-npm  build the packages, and test them against the native command
# make installs  install the crate as a user would, from its path and from git, and try it
# make publish   build all, and publish this platform's package and the portable one to npm

VERSION := $(shell sed -n 's/^version = "\(.*\)"$$/\1/p' Cargo.toml)
TARGET_DIR := $(or $(CARGO_TARGET_DIR),target)
WASM_PROFILE := wasm
# A quick build names the fuzzer too, so that dependencies get the features of `cargo test` and are not built again.
ADDON_FLAGS := $(if $(filter wasm,$(WASM_PROFILE)),--release,--package burnish-fuzz --lib)
# The native command that the package is compared with.
BURNISH ?= $(TARGET_DIR)/debug/burnish

.PHONY: all rust wasm addon portable npm test-npm installs publish clean

all: rust npm

rust:
	cargo build --locked --release --bin burnish

wasm:
	npm/wasm-cargo.sh build --locked --package burnish-wasm --target wasm32-unknown-unknown --profile $(WASM_PROFILE)

addon: npm/package.json
	node npm/build-addon.mjs $(ADDON_FLAGS)

npm: portable addon

# The package that is the same on every platform.
portable: wasm node_modules npm/package.json npm/src/version.ts
	rm -rf npm/dist
	npx --no -- tsc --project npm
	chmod +x npm/dist/cli.js
	cp "$(TARGET_DIR)/wasm32-unknown-unknown/$(WASM_PROFILE)/burnish_wasm.wasm" npm/dist/burnish.wasm
	chmod -x npm/dist/burnish.wasm
	cp LICENSE npm/LICENSE

# The first two lines run the native command's own tests on the package's command.
test-npm: npm
	BURNISH_BACKEND=native BURNISH_UNDER_TEST="$(CURDIR)/npm/dist/cli.js" cargo test --test command
	BURNISH_BACKEND=wasm BURNISH_UNDER_TEST="$(CURDIR)/npm/dist/cli.js" cargo test --test command
	BURNISH_BACKEND=wasm node --test npm/test/api.test.mjs
	BURNISH="$(BURNISH)" node --test npm/test/*.test.mjs

installs:
	.ci/installs

# Whatever WASM_PROFILE says, only optimized builds are published.
publish: rust
	$(MAKE) npm WASM_PROFILE=wasm
	rm -rf "$(TARGET_DIR)/tarballs"
	node npm/pack-release.mjs "$(TARGET_DIR)/tarballs" npm/native
	cd "$(TARGET_DIR)/tarballs" && npm publish ./platforms/*.tgz && npm publish ./*.tgz

node_modules: package.json package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
	touch $@

npm/package.json: npm/package.tpl.json Cargo.toml
	sed 's/@VERSION@/$(VERSION)/' $< > $@

npm/src/version.ts: Cargo.toml
	echo 'export const version: string = "$(VERSION)";' > $@

clean:
	cargo clean
	rm -rf npm/dist npm/native npm/node_modules npm/package.json npm/src/version.ts npm/LICENSE
