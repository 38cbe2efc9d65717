services:
  frontoffice:
    build: .
    restart: unless-stopped
    init: true
    # Any of the settings in docs/hosting.md.
    env_file:
      - path: .env
        required: false
    environment:
      # From the shell or that file. Without it, the token saved in the volume is used.
      DISCORD_TOKEN: ${DISCORD_TOKEN:-}
    volumes:
      - data:/data
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

volumes:
  data:
