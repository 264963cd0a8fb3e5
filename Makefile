# Programs that are not written in Go, or not pinned by go.mod, are installed on first use.
WHICH := go run ./internal/sandbox/tools/which

.PHONY: live faults bench peer dist release release-check build test-quick test test-race conformance demo lint lint-release generate check-generated

build: ## Build moorline and moorline-sandbox into bin/
	go build -o bin/ ./cmd/...

CORE := ./internal/plan ./internal/reconcile ./internal/tenant
test-quick: ## Test the core's rules, with no API server, and fail if they cover less than 90% of it
	@result=$$(go test -cover $(CORE)); status=$$?; echo "$$result"; [ $$status = 0 ] && \
	echo "$$result" | awk '$$(NF-2) + 0 < 90 { print $$2 " is covered less than 90%"; low = 1 } END { exit low }'

test: ## Run the unit and end-to-end tests
	$(WHICH) etcd kube-apiserver kube-controller-manager kubectl moto_server cfn-lint helm prometheus aws >/dev/null
	go test -timeout 40m ./...

test-race: ## Run the unit tests, and the controller in the tests of shards, failover and histories, under the race detector
	go test -race ./api/... ./cmd/... ./internal/...
	MOORLINE_TEST_RACE=1 go test ./test/e2e -run 'Relabel|Reshard|Scopes|Standby|RandomMoves|RandomHistories'

REPORT ?= bin/conformance-report.yaml
conformance: ## Run the Gateway API's conformance suite in the sandbox, and write its report to REPORT
	mkdir -p bin "$(dir $(REPORT))"
	go test -c -o bin/conformance ./test/conformance
	bin/conformance -test.timeout 20m -report "$(REPORT)"

# Most of a first demo is spent compiling AWS's SDK and Kubernetes' client, which takes half as long without optimisation.
# The SDK's schemas are left out: without optimisation their tables become code, and EC2's is more than the compiler can take.
UNOPTIMISED := -gcflags='all=-N -l -dwarf=false' -gcflags='github.com/aws/aws-sdk-go-v2/service/.../schemas=-dwarf=false' -ldflags='-s -w'
demo: ## Create a load balancer in the sandbox, watch it heal from changes made by hand, and see it survive a slip
	@echo "Compiling, and installing the control plane meanwhile. The first time, that takes some minutes."
	@go build $(UNOPTIMISED) -o bin/demo/ ./internal/sandbox/tools/which
	@bin/demo/which etcd kube-apiserver kube-controller-manager >/dev/null & \
	all=$$(go list -deps ./cmd/... | wc -l) count=0; \
	go build -v $(UNOPTIMISED) ./cmd/... 2>&1 | while read -r package; do \
		count=$$((count + 1)); [ $$((count % 50)) != 0 ] || echo "  $$count of about" $$all "packages: $$package"; \
	done; wait
	@echo "Linking."
	@go build $(UNOPTIMISED) -o bin/demo/ ./cmd/...
	@bin/demo/moorline-sandbox demo

live: ## Take each source through its life cycle in the current cluster and AWS account, after asking; give flags as ARGS=
	go build -o bin/live ./test/live
	bin/live $(ARGS)

# The linter's cache holds paths, so with one for all checkouts it reports files of others, which may be gone.
lint: lint-release ## Run go vet, golangci-lint and lint-release
	go vet ./...
	GOLANGCI_LINT_CACHE="$$(go env GOCACHE)-lint$(CURDIR)" "$$($(WHICH) golangci-lint)" run

lint-release: ## Lint the workflows, the scripts and GoReleaser's configuration
	"$$($(WHICH) actionlint)" -shellcheck "$$($(WHICH) shellcheck)"
	"$$($(WHICH) shellcheck)" .ci/run $$(grep -l '^#!/bin/sh' release/*)
	PLATFORMS="$(PLATFORMS)" release/goreleaser check

generate: ## Regenerate deep copies, CRDs and whatever has a go:generate line
	go tool controller-gen object crd paths=./api/... output:crd:dir=charts/moorline/files/crds
	go generate ./...

TREE := git ls-files -z --cached --others --exclude-standard | xargs -0 cksum
check-generated: ## Fail if make generate changes anything
	@before=$$(mktemp) && trap 'rm -f $$before' EXIT && $(TREE) >$$before && $(MAKE) generate && \
	{ $(TREE) | diff $$before - || { echo "generated files were out of date: commit the result of make generate"; exit 1; }; }

VERSION ?= $(shell git describe --tags --always --dirty)
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64
dist: ## Build static binaries for Linux and macOS into dist/, with their archives
	rm -rf bin/release
	VERSION="$(VERSION)" PLATFORMS="$(PLATFORMS)" release/goreleaser release --snapshot --clean --skip ko,sbom --parallelism 1 --timeout 3h

release: ## Build the tag that is checked out, and publish it to REGISTRY=
	PLATFORMS="$(PLATFORMS)" release/publish

# With no network but loopback, a mistake in the scripts cannot publish anything.
release-check: ## Release the last commit to a registry on loopback, and try all that comes out; PLATFORMS= builds fewer (Linux)
	$(WHICH) etcd kube-apiserver kube-controller-manager kubectl helm goreleaser syft crane kustomize >/dev/null
	go mod download
	$(LOOPBACK_ONLY) go test -count=1 -v -timeout 4h ./test/release -platforms "$(PLATFORMS)"

# The AWS Load Balancer Controller listens on every interface, so it only runs where there is none but loopback.
# Nothing can be fetched there, so whatever runs under this installs its programs and downloads Go's modules first.
LOOPBACK_ONLY := unshare --map-root-user --net sh -c 'ip link set lo up && exec "$$@"' sh
peer: build ## Hand over between Moorline and the AWS Load Balancer Controller at PEER=path (Linux)
	@test -x "$(PEER)" || { echo "give the path of the controller's binary as PEER="; exit 1; }
	$(WHICH) etcd kube-apiserver kube-controller-manager helm >/dev/null
	go mod download
	PEER=$(abspath $(PEER)) $(LOOPBACK_ONLY) go test -count=1 -v -run TestRealPredecessor ./test/e2e

SEED ?= 1
FUZZTIME ?= 30s
faults: ## Inject a fault at every write, also of each move, run 700 random histories, 1,000 shard moves and a group of 1,000, draw 10,000 cases for each property and fuzz the parsers; SEED= picks others
	go test -count=1 -v -timeout 3h ./test/e2e -run 'TestFaultAt|TestKillAt|TestEditIsAppliedInFull|TestHealthyExactly|TestRandom|TestControllerWritesWhat|TestLargeGroup|TestEveryDescribedKind' -full -seed $(SEED)
	go test -count=1 ./test/kinds -full
	RAPID_SEED=$(SEED) RAPID_CHECKS=10000 go test -count=1 -timeout 1h $$(grep -rl 'property\.Check' internal | sed 's|^|./|; s|/[^/]*$$||')
	grep -rHo '^func Fuzz[A-Za-z]*' internal | while IFS=: read -r file func; do \
		go test ./$${file%/*} -run '^$$' -fuzz "^$${func#func }$$" -fuzztime $(FUZZTIME) || exit 1; \
	done

bench: build ## Measure Moorline, and each of the peers whose binaries are given as PEER="path path" (Linux)
	$(WHICH) etcd kube-apiserver kube-controller-manager helm moto_server >/dev/null
	go mod download
	$(if $(ONLY),,go test -count=1 -v -parallel 1 -run 'DeletedService|WithinTheSyncPeriod' ./test/e2e -timed)
	$(if $(PEER),PEER="$(abspath $(PEER))" $(LOOPBACK_ONLY)) go test -timeout 3h -run '^$$' -bench '$(or $(ONLY),.)' -benchtime 1x ./test/bench
