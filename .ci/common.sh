# Shared by the scripts that test the Python package. They run from the repository's root.

# usage: environment NAME PACKAGE...    Activates target/venv/NAME, with these packages in it.
environment() {
  local folder=$PWD/target/venv/$1
  shift
  [[ -d $folder ]] || python3 -m venv "$folder"
  source "$folder/bin/activate"
  pip install -q --no-compile "$@"
}

# Makes python/rowsplit importable. With these targets the build shares what `cargo test` compiled.
build_package() {
  cargo build -q ${BUILD_TARGETS:---lib --tests}
  install target/debug/librowsplit_python.so python/rowsplit/_native.abi3.so
  export PYTHONPATH=$PWD/python
}
