import sys

if sys.argv[1:] == ["--worker"]:
    from tcogui.analysis.worker import serve

    serve()

from tcogui.cli import main

raise SystemExit(main())
