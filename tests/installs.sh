#!/usr/bin/env bash
# Install the committed code in three ways, each into a new environment, and use it from another folder.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unset PYTHONPATH
git clone --quiet "$checkout" "$work/clone"

use() {
    mkdir "$work/use-$1" && cd "$work/use-$1"
    export INME_CACHE="$PWD/cache"
    "$work/$1/bin/python" -c "import importlib.util as u; assert not u.find_spec('nbdev')"
    "$work/$1/bin/inme" eval edam
    "$work/$1/bin/inme" suggest edam -o review.xlsx
    "$work/$1/bin/inme" cluster edam | tail -2
    "$work/$1/bin/inme" notebooks nbs
    "$work/$1/bin/papermill" nbs/eval.ipynb out.ipynb -p onto edam
    rm -rf "${work:?}/$1"
}

for way in ${@:-wheel git conda}; do
    echo "== $way"
    case $way in
    wheel)
        "${PYTHON:-python3}" -m venv "$work/wheel"
        "$work/wheel/bin/pip" wheel --quiet --no-deps --wheel-dir "$work/dist" "$work/clone"
        "$work/wheel/bin/pip" install --quiet "$work"/dist/inme-*.whl
        (use wheel) ;;
    git)
        "${PYTHON:-python3}" -m venv "$work/git"
        "$work/git/bin/pip" install --quiet "git+file://$checkout"
        (use git) ;;
    conda)
        cd "$work/clone"
        micromamba create --yes --quiet --prefix "$work/conda" -f environment.yml
        INME_CACHE="$work/cache" micromamba run --prefix "$work/conda" papermill nbs/eval.ipynb out.ipynb -p onto edam
        test -s runs/edam-inme-forest-100-0.json ;;
    esac
    echo "== $way works"
done
