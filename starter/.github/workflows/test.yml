name: test
on: [push, pull_request]

permissions:
  contents: read

# The URL stands here since a pull request from a fork sees neither variables nor secrets.
env:
  OCSEMU_REPOSITORY: ""

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: Install ocsemu and the assembler
        run: |
          git clone --depth 1 "${OCSEMU_REPOSITORY:?write the git URL of ocsemu into this workflow}" \
            "$RUNNER_TEMP/ocsemu"
          cd "$RUNNER_TEMP/ocsemu"
          tools/setup test
          cmake -B build -G Ninja -DOCS_BUILD_TESTS=OFF -DOCS_WERROR=OFF
          cmake --build build --target ocsemu
          echo "$PWD/build" >> "$GITHUB_PATH"
      - run: make test
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: report
          path: build/report
