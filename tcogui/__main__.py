from tcogui.cli import main

raise SystemExit(main())
