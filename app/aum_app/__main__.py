from aum_app.cli import main

main()
